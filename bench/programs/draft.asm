; A plasma as one might write it in a hurry, for squeeze to work on.
attributes      equ $5800
sines           equ $9000
buffer          equ $a000

                org $8000
start:          di
                ld a,0
                out ($fe),a
                call dither
                call makeSines
                ei
frame:          call plasma
                halt
                ld hl,buffer
                ld de,attributes
                ld bc,768
                ldir
                call tune
                ld a,(time)
                add a,1
                ld (time),a
                jp frame

dither:         ld hl,$4000
ditherByte:     ld a,h
                and 1
                ld a,$55
                jr z,ditherStore
                ld a,$aa
ditherStore:    ld (hl),a
                inc hl
                ld a,h
                cp $58
                jp nz,ditherByte
                ret

; Two parabolas, from sums of a falling slope.
makeSines:      ld hl,0
                ld bc,sines
                ld de,127
sineStep:       add hl,de
                dec de
                dec de
                ld a,h
                add a,16
                ld (bc),a
                set 7,c
                ld a,16
                sub h
                ld (bc),a
                res 7,c
                inc c
                bit 7,c
                jp z,sineStep
                ret

plasma:         ld de,buffer
                ld b,24
row:            ld c,32
                ld a,(time)
                add a,b
                sla a
                sla a
                add a,b
                ld h,high sines
                ld l,a
                ld a,(hl)
                ld (rowTerm),a
cell:           ld a,(time)
                add a,c
                add a,c
                sla a
                sla a
                sub b
                ld h,high sines
                ld l,a
                ld a,(rowTerm)
                add a,(hl)
                srl a
                srl a
                and 15
                ld hl,colours
                add a,l
                ld l,a
                ld a,(hl)
                ld (de),a
                inc de
                dec c
                jp nz,cell
                dec b
                jp nz,row
                ret

tune:           ld a,7
                ld e,$3e
                call setRegister
                ld a,(time)
                and 7
                xor 15
                ld e,a
                ld a,8
                call setRegister
                ld a,(time)
                and $18
                add a,$60
                ld e,a
                ld a,0
                call setRegister
                ret

setRegister:    ld bc,$fffd
                out (c),a
                ld bc,$bffd
                out (c),e
                ret

colours:        db $00,$01,$09,$0b,$1b,$1a,$12,$16,$36,$37,$3f,$3d,$2d,$29,$09,$08
time:           db 0
rowTerm:        db 0
