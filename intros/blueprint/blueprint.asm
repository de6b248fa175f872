; Blueprint: a 128-byte intro for the ZX Spectrum 128.
; A re-creation from Marquee Design's write-up of their intro of that name.
; SPDX-License-Identifier: 0BSD
;
; The screen is filled once with an 8x8 tile. After that only the 768 colour attributes change,
; and each is a big pixel of three checkerboards that slide past one another.
;
; sizelab: machine zx128
; sizelab: limit 128

attributes      equ $5800
ayConstant      equ %00111000

; sizelab: part data
; Starting two bytes early leaves room for a jump and puts the colour table at $8000, where a
; colour's number is the low byte of its address.
                org $7ffe
start:          jr setUp

; A colour's number has a bit for each layer that covers the cell: near 4, middle 2, far 1.
; The tile is drawn in ink over paper, so each entry mixes two colours.
;                   bright  paper    ink
colours:        db  0 * 64 + 0 * 8 + 1          ; nothing: blue on black
                db  0 * 64 + 1 * 8 + 0          ; far
                db  1 * 64 + 1 * 8 + 5          ; middle
                db  1 * 64 + 1 * 8 + 7          ; middle over far
                db  0 * 64 + 5 * 8 + 7          ; near
                db  1 * 64 + 5 * 8 + 7          ; near over far
                db  0 * 64 + 7 * 8 + 5          ; near over middle
                db  1 * 64 + 7 * 8 + 5          ; all three

tile:           db %00000000
                db %00010000
                db %00101000
                db %01000100
                db %00101000
                db %00010000
                db %00000000
                db %00000000

; sizelab: part tile
; Bits 0-2 of a screen address's high byte say which of a cell's eight rows it is. The first few
; bytes go just below the screen, into ROM, which ignores them: E and A can start as they are.
setUp:          ld d,$3f
                ld h,high colours               ; H keeps this value for good
fillTile:       and 7
                add a,low tile
                ld l,a
                ldi                             ; copy (HL) to (DE), and step DE on
                ld a,d
                cp high attributes
                jr nz,fillTile
                out ($fe),a                     ; $58 ends in three zeros: a black border

; sizelab: part effect
; One set of registers holds LDI's pointers, and EXX swaps in the other for the sums:
; B = y, C = x, D = the size of a layer's squares, E = its offset, L = the colour, H = scratch.
update:         ld d,high attributes            ; E has come round to 0
                exx
                ld b,24
row:            ld c,32
cell:           ld l,0
                ld e,ixl                        ; IX counts the updates
                ld d,16

layer:          ld a,c
                add a,e                         ; slide
                add a,b
                ld h,a                          ; X = x + y
                sub b
                sub b                           ; Y = x - y: together, a turn by 45 degrees
operation:      and h                           ; the progression rewrites this instruction
                and d                           ; one bit of the result is the layer's pattern
                or l
                ld l,a
                sra e                           ; the next layer is half as fast
                srl d                           ; and half as big, so it looks twice as far away
                bit 1,d
                jr z,layer

; The layers are now in bits 4, 3 and 2. Turn them to bits 1, 0 and 7 to mask them with IXH, which
; starts at $80: the far layer stays on, and the other two come and go as IXH counts.
mask:           rrca
                rrca
                rrca
                and ixh
                rlca

plot:           exx
                ld l,a
                ldi                             ; from the colour table straight to the screen
                exx
                dec c
                jr nz,cell
                djnz row

; sizelab: part progression
; BASIC's loader leaves IX at the end of the program, $807E, so it needs no setting up.
progress:       inc ix
                inc ix
; The opcodes of AND H, XOR H, OR H and CP H differ only in bits 3 and 4, which come from IXH. They
; draw diamonds, checkerboards, lattices and stripes.
                ld a,ixh
                rlca
                and %00011000
                or $a4
                ld (operation),a

; sizelab: part sound
; H is the number of an AY register, the page of ROM that its value comes from, and a mask for that
; value. The mask leaves tone periods near 1 to 5 times 256: the notes of D minor, whatever
; the ROM holds. Registers 7 and up all get one constant: to them it means "tones, no noise",
; "follow the envelope", "slowly" and "fade". Only every eighth update starts as high as register
; 13, which restarts the fade: that is the beat.
tune:           ld a,ixl
                and %00001110
                ld h,a
                ld l,e                          ; by now an eighth of IXL: a note per four updates
sound:          ld bc,$fffd
                out (c),h                       ; choose the register
                ld b,$bf
                ld a,h
                cp 7
                ld a,ayConstant
                jr nc,write
                ld a,(hl)
                and h
write:          out (c),a
                dec h
                jp p,sound

; sizelab: part effect
                exx
                jr update
