; Rewrites the whole bitmap without a pause, from contended memory, on a 48K.
; sizelab: machine zx48
        org $6000
frame:  ld hl,$4000
        inc e
byte:   ld a,l
        add a,e
        xor h
        rrca
        xor (hl)
        ld (hl),a
        inc hl
        ld a,h
        cp $58
        jr nz,byte
        jr frame
