; SPDX-License-Identifier: 0BSD
; E:, the screen editor: all of a mode 0 screen, or the text window below another mode.

; Out: A = the next character of a line that the user edits and enters; Y = the status.
        org $F24A
.proc os_editor_get
        jsr enter_editor
        bcs leave_editor
        lda BUFCNT
        bne deliver
        jsr edit_line
        bmi leave_editor
deliver dec BUFCNT
        beq end
        jsr os_read_pixel
        jsr to_atascii
        sta ATACHR
        jsr next_cell
        jmp finish_editing
end     jsr end_logical_line
        mva #EOL ATACHR
        jmp finish_editing
.endp

; Prints A or obeys it. Out: Y = the status, so Z is clear.
        org $F2B0
.proc os_editor_put
        sta ATACHR
        jsr enter_editor
        bcs leave_editor
        jsr type
.endp

finish_editing
        jsr report
; Keeps Y.
.proc leave_editor
        tya
        pha
        jsr show_cursor
        lda SWPFLG
        beq done
        jsr swap_cursors
done    pla
        tay
        lda ATACHR
        clv
        cpy #0
        rts
.endp

        org $E500
; Switches to the editor's cursor and hides it. A screen without text gives way to mode 0.
; Out: C set and the error in Y if the cursor was off the screen; it is then back home.
.proc enter_editor
        lda DINDEX
        beq hide
        lda BOTSCR
        cmp #WINDOW_ROWS
        beq window
        jsr os_editor_open
        jmp hide
window  jsr swap_cursors
hide    ldy #0
        mva OLDCHR (OLDADR),y
        jsr check_cursor
        bcs outside
        lda ROWCRS
        cmp BOTSCR
        bcc done
outside jsr home_cursor
        sec
done    rts
.endp

.proc show_cursor
        jsr os_read_pixel
        sta OLDCHR
        ldx CRSINH
        bne note
        eor #$80
        sta (ADRESS),y
note    mwa ADRESS OLDADR
        rts
.endp

; Exchanges the cursor, mode and screen address with the text window's.
.proc swap_cursors
        ldx #OLDADR+1-ROWCRS
next    ldy ROWCRS,x
        mva TXTROW,x ROWCRS,x
        tya
        sta TXTROW,x
        dex
        bpl next
        lda SWPFLG
        eor #$FF
        sta SWPFLG
        rts
.endp

; The editor's part in opening a screen.
.proc reset_editor
        ldx #14
        lda #$01                ; a tab stop in every eighth column
tabs    sta TABMAP,x
        dex
        bpl tabs
        lda #0
        sta SWPFLG
        sta CRSINH
        sta ESCFLG
        sta BUFCNT
        sta TXTROW
        sta TXTCOL+1
        sta TINDEX
        mva LMARGN TXTCOL
        lda DINDEX
        beq show_cursor
        lda BOTSCR
        cmp #WINDOW_ROWS
        bne done
        jsr swap_cursors
        jsr os_clear_screen
        jsr show_cursor
        jmp swap_cursors
done    rts
.endp

; Echoes keys up to RETURN. Out: the cursor at the start of what was entered and BUFCNT = its length
; with the EOL, or N set and the error in Y.
.proc edit_line
        mwa ROWCRS BUFSTR
        lda ICAX1Z              ; bit 0: read the screen without waiting
        lsr
        bcs entered
key     jsr show_cursor
        jsr os_keyboard_get
        tya
        pha
        ldy #0
        mva OLDCHR (OLDADR),y
        pla
        tay
        bmi done
        lda ATACHR
        cmp #EOL
        beq entered
        jsr type
        jmp key

; A prompt is left out, unless the cursor has moved to another line.
entered ldx ROWCRS
        jsr first_row_of_line
        stx ROWCRS
        ldx BUFSTR
        jsr first_row_of_line
        cpx ROWCRS
        beq measure
        mva ROWCRS BUFSTR
        mva LMARGN BUFSTR+1

measure mwa BUFSTR ROWCRS
        mva #1 BUFCNT
        sta LOGCOL
cell    inc LOGCOL
        jsr os_read_pixel
        beq blank
        mva LOGCOL BUFCNT
blank   jsr next_cell
        bcc cell
        mwa BUFSTR ROWCRS
        ldy #SUCCESS
done    rts
.endp

; Prints ATACHR or obeys it.
.proc type
        lda ESCFLG
        ora DSPFLG
        tay
        mva #0 ESCFLG
        lda ATACHR
        jsr find_control
        bcs print
        cmp #EOL
        beq obey
        tya
        bne print
obey    lda controls+2,x
        pha
        lda controls+1,x
        pha
        rts
print   jmp put_and_advance
.endp

; In: A = a character. Out: X = its offset into `controls`, or C set. A and Y are kept.
.proc find_control
        ldx #controls_end-controls-3
next    cmp controls,x
        beq found
        :3 dex
        bpl next
        sec
        rts
found   clc
        rts
.endp

controls
        dta ESCAPE, a(escape_next-1)
        dta $1C, a(cursor_up-1)
        dta $1D, a(cursor_down-1)
        dta $1E, a(cursor_left-1)
        dta $1F, a(cursor_right-1)
        dta CLEAR_SCREEN, a(os_clear_screen-1)
        dta $7E, a(backspace-1)
        dta $7F, a(tab-1)
        dta EOL, a(end_logical_line-1)
        dta $9C, a(delete_line-1)
        dta $9D, a(os_insert_line-1)
        dta $9E, a(clear_tab-1)
        dta $9F, a(set_tab-1)
        dta $FD, a(bell-1)
        dta $FE, a(delete_character-1)
        dta $FF, a(insert_character-1)
controls_end

escape_next
        mva #$80 ESCFLG
        rts

bell    ldx #0
        jmp buzz

; The arrows wrap round the screen's edges.
.proc cursor_up
        ldx ROWCRS
        bne move
        ldx BOTSCR
move    dex
        stx ROWCRS
        rts
.endp

.proc cursor_down
        ldx ROWCRS
        inx
        cpx BOTSCR
        bcc move
        ldx #0
move    stx ROWCRS
        rts
.endp

.proc cursor_left
        ldx COLCRS
        cpx LMARGN
        beq wrap
        bcs move
wrap    ldx RMARGN
        inx
move    dex
        stx COLCRS
        rts
.endp

.proc cursor_right
        lda COLCRS
        inc COLCRS
        cmp RMARGN
        bcc done
        mva LMARGN COLCRS
done    rts
.endp

.proc backspace
        lda LMARGN
        cmp COLCRS
        bcc erase
        ldx ROWCRS
        jsr starts_line
        bne done
        dec ROWCRS
erase   jsr cursor_left
        lda #' '
        jmp os_plot_colour
done    rts
.endp

.proc tab
next    jsr next_cell
        bcs end_logical_line
        jsr find_tab
        and TABMAP,y
        beq next
        rts
.endp

.proc set_tab
        jsr find_tab
        ora TABMAP,y
        sta TABMAP,y
        rts
.endp

.proc clear_tab
        jsr find_tab
        eor #$FF
        and TABMAP,y
        sta TABMAP,y
        rts
.endp

; Out: Y and A = the cursor's byte and bit in TABMAP.
.proc find_tab
        jsr rows_into_line
        lda times_40_low,y
        clc
        adc COLCRS
        jmp find_bit
.endp

.proc end_logical_line
cell    jsr next_cell
        bcc cell
        jmp next_row
.endp

.proc delete_line
        ldx ROWCRS
        jsr first_row_of_line
        stx ROWCRS
row     ldx ROWCRS
        jsr delete_row
        ldx ROWCRS
        jsr starts_line
        beq row
        jmp to_left_edge
.endp

.proc delete_character
        mwa ROWCRS TMPROW
pull    jsr os_cursor_address
        mwa ADRESS SAVADR
        jsr next_cell
        bcs last
        jsr os_read_pixel
        sta (SAVADR),y
        jmp pull
last    lda #0
        tay
        sta (SAVADR),y
        mwa TMPROW ROWCRS
        rts
.endp

; What is pushed off the line's end makes it a row longer, if it can be.
.proc insert_character
        mwa ROWCRS TMPROW
        lda #0
        sta SCRFLG
        pha
push    jsr os_read_pixel
        tax
        pla
        sta (ADRESS),y
        txa
        pha
        jsr next_cell
        bcc push
        pla
        beq done
        pha
        jsr rows_into_line
        cpy #LONGEST_LINE-1
        bcs lost
        jsr advance_in_text
        jmp push
lost    pla
done    lda TMPROW
        sec
        sbc SCRFLG
        sta ROWCRS
        mva TMPCOL COLCRS
        rts
.endp
