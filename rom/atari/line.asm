; SPDX-License-Identifier: 0BSD
; Lines and fills.
;
; Some programs copy the two pages from os_line to RAM and redirect the jump that closes the loop, to
; change the colour or note the position after each pixel. So that jump and its target have fixed
; addresses, the rest uses only branches, and each turn keeps ATACHR, the cursor and COUNTR current
; and nothing in registers.

line_error      = ROWAC         ; a word: how far the shorter axis is from its next step
line_stride     = COLAC         ; a word: from a row to the next one along the line
shorter_delta   = DELTAR
longer_axis     = HOLD1

STEP_ROW        = 1
STEP_COLUMN     = 2

; As os_line, with X as the fill flag.
        org $F9BF
os_line_or_fill
        stx FILFLG
; Draws from OLDROW and OLDCOL, exclusive, to the cursor in the colour ATACHR, and stops at the
; screen's edge. The end becomes the next start. Out: X = 2, Y = the status, C and V clear.
os_line lda ROWCRS
; As os_line, with A as the end's row.
os_line_to_row
        sta NEWROW
        jsr measure_line
        jsr choose_axis
        mva OLDROW ROWCRS
        mwa OLDCOL COLCRS
        jsr os_cursor_address
        lda COUNTR
        ora COUNTR+1
        bne line_loop
        jmp line_done

        org $FA4D
.proc line_loop
        ldx DINDEX
        ldy longer_axis
        sec
        lda line_error
        sbc shorter_delta
        sta line_error
        bcs row
        dec line_error+1
        bpl row
        adc ENDPT
        sta line_error
        lda line_error+1
        adc ENDPT+1
        sta line_error+1
        ldy #STEP_ROW|STEP_COLUMN

row     sty MLTTMP
        cpy #STEP_COLUMN
        beq column
        clc
        lda ROWCRS
        adc ROWINC
        sta ROWCRS
        cmp mode_rows,x
        bcs outside
        lda ADRESS
        adc line_stride
        sta ADRESS
        lda ADRESS+1
        adc line_stride+1
        sta ADRESS+1
        dey
        beq plot

column  bit COLINC
        bmi left
        jsr step_right
        bcc plot
outside ldy #ERROR_OFF_SCREEN
        jmp end_line
left    lda COLCRS
        and mode_last_pixel,x
        bne same_byte
        decrement ADRESS
same_byte
        decrement COLCRS

plot    mva ATACHR TMPCHR
        jsr paint
        lda FILFLG
        beq count
        lsr MLTTMP              ; once for each row
        bcc count
        jsr fill_row

count   lda COUNTR
        bne low
        dec COUNTR+1
        bmi outside             ; entered with no steps left, it could only end at the edge
low     dec COUNTR
        bne line_again
        lda COUNTR+1
        bne line_again
.endp

line_done
        ldy #SUCCESS
.proc end_line
        ldx #2
copy    lda NEWROW,x
        sta ROWCRS,x
        sta OLDROW,x
        dex
        bpl copy
        ldx #2
        tya
        clc
        clv
        rts
.endp

        org $FAFE
line_again
        jmp line_loop

        org $F800
; Out: NEWCOL; DELTAR and DELTAC, the distances; ROWINC, COLINC and line_stride, the directions.
.proc measure_line
        ldx DINDEX
        ldy #1
        mva mode_row_bytes,x line_stride
        mva #0 line_stride+1
        sec
        lda NEWROW
        sbc OLDROW
        bcs down
        eor #$FF
        adc #1
        pha
        ldy #$FF
        sty line_stride+1
        lda #1                  ; the carry is clear, so this subtracts from 0
        sbc line_stride
        sta line_stride
        pla
down    sta DELTAR
        sty ROWINC

        mwa COLCRS NEWCOL
        ldy #1
        sbw COLCRS OLDCOL DELTAC
        bcs right
        ldy #$FF
        sbw OLDCOL COLCRS DELTAC
right   sty COLINC
        rts
.endp

; Every step moves along the longer axis. Out: longer_axis, shorter_delta, ENDPT, COUNTR, line_error.
.proc choose_axis
        ldy #STEP_COLUMN
        ldx DELTAC
        lda DELTAC+1
        bne chosen
        cpx DELTAR
        bcs chosen
        ldy DELTAR
        stx shorter_delta
        tya
        tax
        ldy #STEP_ROW
        lda #0
chosen  sty longer_axis
        stx ENDPT
        stx COUNTR
        sta ENDPT+1
        sta COUNTR+1
        lsr
        sta line_error+1
        txa
        ror
        sta line_error
        rts
.endp

; Moves the cursor and ADRESS. In: X = the mode. Out: C set if that left the screen.
.proc step_right
        inw COLCRS
        lda COLCRS
        and mode_last_pixel,x
        bne inside
        inw ADRESS
        lda COLCRS
        cmp mode_columns_low,x
        lda COLCRS+1
        sbc mode_columns_high,x
        rts
inside  clc
        rts
.endp

; Paints FILDAT to the right of the cursor, round the screen's edge, up to a pixel that is set.
.proc fill_row
        mwa COLCRS TMPCOL
        mva FILDAT TMPCHR
next    jsr step_right
        bcc look
        mwa #0 COLCRS
        jsr os_cursor_address
look    lda COLCRS
        cmp TMPCOL
        bne read
        lda COLCRS+1
        cmp TMPCOL+1
        beq done
read    jsr read_at_address
        bne done
        jsr paint
        jmp next
done    mwa TMPCOL COLCRS
        jmp os_cursor_address
.endp
