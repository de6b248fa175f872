; SPDX-License-Identifier: 0BSD
; Dash's floor, for the Atari XL/XE: a re-creation of the first step in Marquee Design's write-up.
;
; The 6502 is too slow to draw a floor in perspective fifty times a second. But the pattern repeats
; after four steps, so four pictures are drawn once, in the dark, and then shown in turn. They hold
; only four colours: the sky and the fade into the distance come from changing those colours while
; the beam runs down the screen.
;
; A pixel at (x, y) below the horizon lies z = y - 48 rows down. Dividing by z gives its place on
; the floor, since things shrink with distance:
;
;       across = |x - 80| / z       ahead = 127 / z + frame       colour = across & ahead
;
; sizelab: limit 128

RTCLOK  = $12           ; three bytes that count frames, the lowest last
ROWCRS  = $54           ; where the OS plots
COLCRS  = $55
RAMTOP  = $6A           ; the OS puts a new screen just below this page
SDLSTH  = $0231         ; the display list's page, which the OS hands to ANTIC once a frame
COLPF0  = $D016         ; the colours of pixels 1, 2 and 3: hue times 16, plus brightness
COLBK   = $D01A         ; the colour of pixel 0 and of the border
DMACTL  = $D400
WSYNC   = $D40A         ; a write halts the processor until the scanline ends
VCOUNT  = $D40B         ; half the scanline's number

; Calls into the middle of the ROM are much shorter than the official ones.
open_mode = $EF9C       ; in: A = the mode; out: A = 0
plot      = $F1DB       ; in: A = the colour, of which only the low two bits count here

z       = $FF

; In page zero, an instruction that changes the code takes two bytes instead of three. Without a
; RUN address, which would cost six, a file starts at its first byte.
        org $80

; --- Draw four pictures ---

        sei                     ; stops the OS from refreshing the display's registers

; A mode 7 screen (160 by 96) takes just over 4K. Its display list goes into a gap at the top of
; the screen below, and opening a screen clears that gap, so the lowest must be opened first.
        lda #$80
        clc
picture adc #$10
        sta RAMTOP              ; $90, $A0, $B0, $C0
        lda #7
        jsr open_mode           ; all sky, as it is cleared
        sta DMACTL              ; dark, and ANTIC leaves all the time to the processor

        lda #95                 ; from the bottom row up
        sta ROWCRS
        lsr                     ; 95 / 2 happens to be 95 - 48
        sta z

row     lda #127
        jsr divide
frame   adc #0                  ; divide leaves the carry clear
        sta ahead+1

        ldx #160
pixel   dex
        stx COLCRS
        txa
        sec
        sbc #80
        bcs across
        eor #$FF                ; negate: divide would take -1 for 255
        adc #1
across  jsr divide
ahead   and #0
        jsr plot
        ldx COLCRS              ; plot keeps no register
        bne pixel

        dec ROWCRS
        dec z
        bne row

        inc frame+1
        lda RAMTOP
        cmp #$C0
        bcc picture

        cli                     ; the OS switches the display back on

; --- Show them ---

ground  ldy #$70                ; the background below the horizon

; A new picture every eight frames. The display lists are at $7F98, $8F98, $9F98 and $AF98, so one
; byte flips between them and nothing is copied.
show    lda RTCLOK+2
        and #%11000
        asl
        adc #$7F
        sta SDLSTH

; VCOUNT reaches 64 at the horizon. A quarter of it therefore brightens through one hue down the
; sky, and starts again from dark in the next hue down the floor.
        lda VCOUNT
        lsr
        lsr
        ldx #3
        sta WSYNC
        sty COLBK
tiles   adc #$D0                ; a hue for each kind of tile
        sta COLPF0-1,x
        dex
        bne tiles

        tay                     ; the last of those colours is also the sky's, until it turns $80
        bpl show
        bmi ground

; A = A / z, by counting how often z can be taken away. The write-up's version does not set the
; carry first, and so divides A - 1.
divide  ldy #$FF
        sec
take    iny
        sbc z
        bcs take
        tya
        rts
