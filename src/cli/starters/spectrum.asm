; A starter for the ZX Spectrum: rings of colour that ripple outwards, and a tune.
; SPDX-License-Identifier: 0BSD
;
; sizelab: machine {machine}
; sizelab: dialect sjasmplus
; sizelab: limit 128

; Try others with: sizelab render FILE -o variants.png --vary MIX=add,xor,or --vary ZOOM=2,3,4
                ifndef MIX
                define MIX add
                endif
                ifndef ZOOM
                define ZOOM 3
                endif

attributes      equ $5800

                org $8000
; sizelab: part set-up 24
; Every other pixel is set, so that each cell blends its ink and its paper.
start:          ld hl,$4000
                ld a,%01010101
dither:         ld (hl),a
                inc l
                jr nz,dither
                cpl
                inc h
                ld e,a
                ld a,h
                sub high attributes
                out ($fe),a                     ; The last value is 0: a black border
                ld a,e
                jr nz,dither
                ld d,high colours

; sizelab: part effect 48
; A cell's colour comes from its squared distance to the centre, less the time.
; B = rows to go, C = columns to go, IXH = the row's share of the distance, IXL = the time.
frame:          halt
                ld hl,attributes
                ld b,24
row:            ld a,b
                sub 13
                call square
                ld ixh,a
                ld c,32
cell:           ld a,c
                sub 17
                call square
                MIX ixh
                dup ZOOM
                rrca
                edup
                sub ixl
                and 7
                add a,low colours
                ld e,a
                ld a,(de)
                ld (hl),a
                inc hl
                dec c
                jr nz,cell
                djnz row
                inc ix

; sizelab: part sound 32
; A short note on the beeper, picked by the time.
                ld a,ixl
                and %00101100
                add a,24
                ld e,a
                ld c,32
wave:           ld a,c
                and 16
                out ($fe),a
                ld b,e
                djnz $
                ld a,c
                add a,17
                ld c,a
                jr nz,wave
                jr frame

; sizelab: part tables
; A = A * (A + 1) / 2, which is the same either side of the centre and rises as a square does.
square:         jp p,.positive
                cpl
.positive:      ld e,a
                xor a
.sum:           add a,e
                dec e
                jp p,.sum
                ret

;                  bright   paper    ink
colours:        db 0 * 64 + 0 * 8 + 0
                db 0 * 64 + 0 * 8 + 1
                db 1 * 64 + 1 * 8 + 1
                db 1 * 64 + 1 * 8 + 3
                db 1 * 64 + 3 * 8 + 2
                db 1 * 64 + 2 * 8 + 6
                db 1 * 64 + 6 * 8 + 7
                db 0 * 64 + 1 * 8 + 2
