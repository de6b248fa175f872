; Each register's values are unpacked into a column of RAM that ends with a page. The data is a list
; of copies: what to add, how far back to look, and for how many frames.

music_first equ {first}         ; the first value of the first column
music_column_pages equ {column_pages}

music_init:
{set_up}
        ld hl,music_first-1
        ld (hl),c               ; something for the first copy to add to
        inc hl
music_copy:
        call music_number
        ld a,e
        rra                     ; odd numbers are negative
        jr nc,music_signed
        cpl
music_signed:
        ld b,a
        call music_number
        push hl
        scf
        sbc hl,de
        ex (sp),hl
        call music_number
music_fetch:
        ex (sp),hl
        ld a,(hl)
        inc hl
        ex (sp),hl
        add a,b
        ld (hl),a
        inc hl
        dec de
        bit 7,d
        jr z,music_fetch
        pop de
        ld a,h
        cp {end_page}
        jr nz,music_copy
        ret

{number_routine}

music_play:
        ld hl,{last_column}-1
        inc hl
        ld a,h
        cp {end_page}
        jr nz,music_turn
        ld hl,{last_loop}
music_turn:
        ld (music_play+1),hl
        ld de,music_data
#if shape
        bit 7,(hl)              ; writing the shape would restart the envelope
        jr nz,music_next
#end
music_column:
        ld a,(de)
        ld bc,$C0FD             ; the AY takes this for $FFFD, and OUTI makes it $BFFD
        out (c),a
        outi
        dec hl
music_next:
        inc de
        ld a,h
        sub music_column_pages
        ld h,a
        cp {first_page}
        jr nc,music_column
        ret

; The columns' registers, last first.
music_data:
{registers}
music_packed:
{packed}
