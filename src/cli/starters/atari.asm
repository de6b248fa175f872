; A starter for the Atari XL/XE: a woven pattern under rolling colours, and a tune.
; SPDX-License-Identifier: 0BSD
;
; sizelab: machine {machine}
; sizelab: dialect mads
; sizelab: limit 128

; Try others with: sizelab render FILE -o variants.png --vary WEAVE=1,2,3 --vary BANDS=1,3
                .ifndef WEAVE
WEAVE           = 2
                .endif
                .ifndef BANDS
BANDS           = 2
                .endif

clock           = $14           ; counts frames
attract         = $4d           ; the OS dims the colours once this has counted up
screen          = $58           ; points to the picture
colbk           = $d01a
audf1           = $d200
audc1           = $d201
wsync           = $d40a
vcount          = $d40b
openMode        = $ef9c         ; in the OS: A = the graphics mode
pixel           = $80

                org $2000
; sizelab: part picture 56
; Mode 9 has 192 rows of 40 bytes, and each byte holds two pixels of 16 shades.
start           lda #9
                jsr openMode
                ldx #192
row             ldy #39
column          txa
                :WEAVE lsr @
                sta pixel
                tya
                asl @
                eor pixel
                and #15
                sta pixel
                :4 asl @
                ora pixel
                eor #1          ; the right pixel is a step further
                sta (screen),y
                dey
                bpl column
                lda screen
                clc
                adc #40
                sta screen
                bcc samePage
                inc screen+1
samePage        dex
                bne row

; sizelab: part colours 24
; In this mode the background's hue tints all 16 shades, and it changes as the beam goes down.
scanline        lda vcount
                beq tune
                :BANDS asl @
                adc clock
                and #$f0
                sta wsync
                sta colbk
                jmp scanline

; sizelab: part music 40
; At the top of each frame: a new note every eight frames, and each one fades.
tune            sta attract
                lda clock
                pha
                and #7
                eor #$a7        ; a pure tone, at volume 7 down to 0
                sta audc1
                pla
                :3 lsr @
                and #7
                tax
                lda notes,x
                sta audf1
                bne scanline

notes           dta 144,121,96,72,81,96,108,121
