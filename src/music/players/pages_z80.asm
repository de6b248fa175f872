; Each register's values are unpacked into a page of RAM, last frame lowest. The data is a list of
; copies: what to add, how far back to look, and for how many frames.

music_frames equ {frames}
music_top equ {top_page}

; Unpacking uses the data up, so call this only once.
music_init:
        ld hl,music_data
        ld d,music_top
music_page:
        ld e,music_frames
        xor a
        ld (de),a               ; something for the first copy to add to
music_copy:
        call music_number
        rra                     ; odd numbers are negative
        jr nc,music_signed
        cpl
music_signed:
        ld c,a
        call music_number
        ld b,a                  ; 0 runs to the last frame
        dec a
        call nz,music_number    ; a single frame adds to the one before
        push hl
        add a,e
        ld l,a
        ld h,d
music_fetch:
        ld a,(hl)
        dec l
        add a,c
        dec e
        ld (de),a
        jr z,music_full
        djnz music_fetch
        pop hl
        jr music_copy
music_full:
        pop hl
        dec d
#if top_quarter
        bit 6,d
        jr nz,music_page
#else
        ld a,d
        cp {first_page}
        jr nc,music_page
#end
        ret

; Reads a gamma-coded number into A: each digit is followed by a flag that says if there are more.
music_number:
        ld a,1
music_digit:
        sla (hl)
        jr nz,music_shift
        inc hl
        rl (hl)                    ; a 1 follows the byte's bits, and marks their end
music_shift:
        rla
        sla (hl)
        jr c,music_digit
        dec a
        dec a
        ret

music_play:
        ld hl,music_top*256+music_frames-1      ; the low byte counts the frames down
        ld a,{last_register}
#if shape
        bit 7,(hl)              ; writing the shape would restart the envelope
        jr nz,music_next
#end
music_register:
        ld bc,$C0FD             ; the AY takes this for $FFFD, and OUTI makes it $BFFD
        out (c),a
        outi
        dec hl
music_next:
        dec h
        dec a
#if skips_registers
        cp {first_register}
#end
        jp p,music_register
        ld hl,music_play+1
        dec (hl)
#if short
        ret p
#else
        ld a,(hl)
        inc a
        ret nz
#end
        ld (hl),{loop_frames}-1
        ret

music_data:
{packed}
