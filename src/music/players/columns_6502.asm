; Each register's values are unpacked into a column of RAM that ends with a page. The data is a list
; of copies: what to add, how far back to look, and for how many frames.

music_first equ {first}         ; the first value of the first column
music_column_pages equ {column_pages}
music_result equ {zero_page}    ; only music_init uses page zero
music_coder equ music_result+2

music_init
{set_up}
        sta music_first-1       ; something for the first copy to add to
        ldy #<music_first
music_copy
        jsr music_number
        lsr @                   ; odd numbers are negative
        bcc music_signed
        eor #$FF
music_signed
        sta music_add+1
        jsr music_number
        eor #$FF
        sta music_fetch+1
        lda music_store+2
        clc
        sbc music_result+1
        sta music_fetch+2
        jsr music_number
        tax
        inx
music_fetch
        lda $FFFF,y
        clc
music_add
        adc #0
music_store
        sta {first_page}*256,y
        iny
        bne music_stored
        inc music_fetch+2
        inc music_store+2
music_stored
        dex
        bne music_fetch
        dec music_result+1
        bpl music_fetch
        lda music_store+2
        cmp #{end_page}
        bne music_copy          ; then on to the RTS below

{number_routine}

music_play
        lda #>music_first
        ldx #{columns}-1
        clc
music_column
        sta music_value+2
        pha
music_value
        lda music_first
        ldy music_data,x
        sta $D200,y
        pla
        adc #music_column_pages
        dex
        bpl music_column
        inc music_value+1
        bne music_done
        ldx music_play+1
        inx
        cpx #{first_page}+music_column_pages
        bcc music_turn
#if loops_within_page
        lda #<{loop}
        sta music_value+1
#end
        ldx #>{loop}
music_turn
        stx music_play+1
music_done
        rts

; The columns' registers, last first.
music_data
{registers}
music_packed
{packed}
