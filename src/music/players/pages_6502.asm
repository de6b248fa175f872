; Each register's values are unpacked into a page of RAM, last frame lowest. The data is a list of
; copies: what to add, how far back to look, and for how many frames.

music_frames equ {frames}
music_ram equ {ram}
music_top equ {top_page}

; Unpacking uses the data up, so call this only once.
music_init
        ldy #music_frames+1
        sty music_ram+music_frames+1    ; something for the first copy to add to
music_copy
        dey
        jsr music_number
        lsr @                   ; odd numbers are negative
        bcc music_signed
        eor #$FF
music_signed
        sta music_add+1
        jsr music_number
        sta music_fetch+1
        jsr music_number
        tax                     ; 0 runs to the last frame
music_fetch
        lda music_ram,y         ; the lowest page is also the scratch page
        clc
music_add
        adc #0
        sta music_ram,y
music_store
        sta music_top*256,y
        dex
        beq music_copy
        dey
        bne music_fetch
        dec music_store+2
#if signed_pages
        bmi music_init          ; then on to the RTS below
#else
        lda music_store+2
        cmp #>music_ram
        bcs music_init          ; then on to the RTS below
#end

; Reads a gamma-coded number into A by shifting all the data one bit for each digit. The digits
; leave the first half, and the flags that say whether there are more pass the top of the second.
music_number
        lda #1
music_digit
        ldx #{packed_size}
music_shift
        rol music_data-1,x
        dex
        bne music_shift
        rol @
        bit music_data+{flags_offset}
        bmi music_digit
        sbc #1
        rts

music_play
        ldx #music_top
music_register
        stx music_value+2
music_value
        lda music_ram+music_frames      ; the low byte counts the frames down
#if listed
        ldy music_registers-{first_page},x
        sta $D200,y
#else
        sta {first_register}-{first_page},x
#end
        dex
#if signed_pages
        bmi music_register
#else
        cpx #>music_ram
        bcs music_register
#end
        dec music_value+1
        bne music_done
        lda #{loop_frames}
        sta music_value+1
music_done
        rts

music_data
{packed}
#if listed
music_registers
{registers}
#end
