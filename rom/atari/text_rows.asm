; SPDX-License-Identifier: 0BSD
; The rows of a text screen, and the logical lines of up to three rows that they form.

LONGEST_LINE = 3

; Opens an empty line at the cursor's row, which is the top one until something is printed.
; Out: Y = $80, V clear.
        org $F50C
.proc os_insert_line
        lda #$FF
        jsr insert_row
        jsr to_left_edge
        ldy #$80
        rts
.endp

        org $E800
; In: A = a number. Out: Y and A = its byte and bit in a map, highest bit first. X is kept.
.proc find_bit
        pha
        and #7
        tay
        mva pixel_masks+8,y BITMSK
        pla
        :3 lsr
        tay
        lda BITMSK
        rts
.endp

; Out: A not 0 and Z clear if row X, which is kept, starts a logical line. The top row always does,
; and so does the one below the screen.
.proc starts_line
        txa
        beq yes
        cpx BOTSCR
        bcs yes
        jsr find_bit
        and LOGMAP,y
        rts
yes     lda #$FF
        rts
.endp

; In: A = 0 if row X, which is kept, continues a line, or else $FF.
.proc mark_row
        pha
        txa
        jsr find_bit
        pla
        eor LOGMAP,y
        and BITMSK
        eor LOGMAP,y
        sta LOGMAP,y
        rts
.endp

; In and out: X = a row.
.proc first_row_of_line
        inx
up      dex
        jsr starts_line
        beq up
        rts
.endp

; Out: Y = how many rows of its logical line lie above the cursor.
.proc rows_into_line
        ldx ROWCRS
        jsr first_row_of_line
        txa
        eor #$FF
        sec
        adc ROWCRS
        tay
        rts
.endp

; Moves the cursor on within its logical line. Out: C set if it was at the end, where it stays.
.proc next_cell
        lda COLCRS
        cmp RMARGN
        bcs wrap
        inc COLCRS
        rts
wrap    ldx ROWCRS
        inx
        jsr starts_line
        sec
        bne done
        stx ROWCRS
        mva LMARGN COLCRS
        clc
done    rts
.endp

; Moves the cursor on. Past a line's end, the line grows by a row if it can.
.proc advance_in_text
        jsr next_cell
        bcc done
        jsr rows_into_line
        cpy #LONGEST_LINE-1
        php
        jsr next_row
        plp
        bcs done
        lda #0
        beq insert_row
done    rts
.endp

; Drops whole lines off the top until the cursor is on the screen.
.proc scroll_to_cursor
        lda ROWCRS
        cmp BOTSCR
        bcc done
row     ldx #1
        jsr starts_line
        pha
        dex
        jsr delete_row
        inc SCRFLG
        dec ROWCRS
        lda BUFSTR
        beq next
        dec BUFSTR
next    pla
        beq row
done    rts
.endp

; Opens an empty row at the cursor. In: A as for mark_row.
.proc insert_row
        pha
        ldx BOTSCR
        dex
next    cpx ROWCRS
        beq blank
        bcc blank
        txa
        tay
        dey
        jsr copy_row
        dex
        jmp next
blank   pla
        jmp blank_row
.endp

; Removes row X.
.proc delete_row
next    txa
        tay
        iny
        cpy BOTSCR
        bcs blank
        jsr copy_row
        inx
        bne next
blank   lda #$FF
.endp

; In: X = the row; A as for mark_row.
.proc blank_row
        jsr mark_row
        jsr point_at_row
        ldy #39
        lda #0
cell    sta (ADRESS),y
        dey
        bpl cell
        rts
.endp

; Copies row Y, with its mark, to row X, which is kept.
.proc copy_row
        stx HOLD1
        tya
        tax
        jsr point_at_row
        mwa ADRESS MLTTMP
        jsr starts_line
        beq mark
        lda #$FF
mark    ldx HOLD1
        jsr mark_row
        jsr point_at_row
        ldy #39
cell    mva (MLTTMP),y (ADRESS),y
        dey
        bpl cell
        rts
.endp

; Out: ADRESS = the start of row X.
.proc point_at_row
        clc
        lda times_40_low,x
        adc SAVMSC
        sta ADRESS
        lda times_40_high,x
        adc SAVMSC+1
        sta ADRESS+1
        rts
.endp
