; SPDX-License-Identifier: 0BSD
; S:, the screen as a stream of pixels or characters.

; Out: A = the pixel or character at the cursor, which then advances; Y = the status.
        org $F180
os_screen_get
        jmp get_and_advance

; Plots A and advances, or obeys CLEAR_SCREEN or EOL. Out: Y = the status, V clear.
        org $F1A4
.proc os_screen_put
        sta ATACHR
        cmp #CLEAR_SCREEN
        beq clear
        jsr check_cursor
        bcs done
        lda ATACHR
        cmp #EOL
        beq end_line
        jsr put_and_advance
        jmp report
end_line
        jsr next_row
        jmp report
clear   jsr os_clear_screen
        jmp report
done    rts
.endp

; The special commands: 17 draws a line to the cursor, and 18 also fills to its right.
        org $F9AF
os_screen_draw
        jmp draw_command

; Clears from SAVMSC to RAMTOP and moves the cursor home.
        org $F420
.proc os_clear_screen
        jsr os_screen_address
        jsr clear_to_ramtop
        lda #$FF
        sta LOGMAP
        sta LOGMAP+1
        sta LOGMAP+2
.endp

.proc home_cursor
        lda #0
        sta ROWCRS
        sta COLCRS+1
        sta OLDCHR
.endp

; Only mode 0 has margins.
.proc to_left_edge
        lda LMARGN
        ldx DINDEX
        beq store
        lda #0
store   sta COLCRS
        mva #0 COLCRS+1
        clv
        rts
.endp

; Clears from ADRESS on. Out: A = Y = 0.
.proc clear_to_ramtop
        ldy ADRESS
        lda #0
        sta ADRESS
        ldx ADRESS+1
partial sta (ADRESS),y
        iny
        bne partial
        beq next
page
        .rept 8
        sta (ADRESS),y
        iny
        .endr
        bne page
next    inx
        stx ADRESS+1
        cpx RAMTOP
        bcc page
        rts
.endp

.proc get_and_advance
        jsr check_cursor
        bcs done
        jsr os_read_pixel
        ldy mode_colours,x
        bne store
        jsr to_atascii
store   sta ATACHR
        jsr advance
        jmp report
done    rts
.endp

; Ends a handler routine. Out: A = ATACHR; Y = SUCCESS, or ERROR_BREAK once for each press.
.proc report
        ldy #SUCCESS
        lda BRKKEY
        bne done
        dec BRKKEY
        ldy #ERROR_BREAK
done    lda ATACHR
        clv
        cpy #0
        rts
.endp

; Out: C set and the error in Y if the cursor is off the screen; V clear.
.proc check_cursor
        ldx DINDEX
        lda COLCRS
        cmp mode_columns_low,x
        lda COLCRS+1
        sbc mode_columns_high,x
        bcs judged
        lda ROWCRS
        cmp mode_rows,x
judged  clv
        ldy #ERROR_OFF_SCREEN
        rts
.endp

.proc put_and_advance
paused  lda SSFLAG
        bne paused
        mva ROWCRS OLDROW
        mwa COLCRS OLDCOL
        jsr os_plot
.endp

.proc advance
        ldx DINDEX
        bne graphics
        jmp advance_in_text
graphics
        inw COLCRS
        lda COLCRS
        cmp mode_columns_low,x
        lda COLCRS+1
        sbc mode_columns_high,x
        bcs next_row
        rts
.endp

; Only mode 0 scrolls.
.proc next_row
        jsr to_left_edge
        inc ROWCRS
        txa
        bne done
        jmp scroll_to_cursor
done    rts
.endp

.proc draw_command
        lda ICCOMZ
        sec
        sbc #COMMAND_DRAW
        cmp #2
        bcs done
        sta FILFLG
        jsr check_cursor
        bcs done
        jmp os_line
done    rts
.endp
