; Waits for each frame, then races the beam with border stripes, the beeper and AY noise.
        org $8000
frame:  halt
        inc l
        ld d,10
sound:  ld bc,$fffd
        out (c),d
        ld b,$bf
        ld a,l
        add a,d
        and 15
        out (c),a
        dec d
        jp p,sound
        ld e,0
stripe: ld a,e
        add a,l
        out ($fe),a
        ld b,15
        djnz $
        dec e
        jr nz,stripe
        jr frame
