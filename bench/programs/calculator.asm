; Spends its time in the ROM, taking sines and printing them.
        org $8000
next:   ld a,r
        call $2d28      ; STACK-A
        rst $28
        db $1f,$38      ; sin, end
        ld a,22         ; AT 0,0
        rst $10
        xor a
        rst $10
        xor a
        rst $10
        call $2de3      ; PRINT-FP
        jr next
