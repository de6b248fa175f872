; SPDX-License-Identifier: 0BSD
; Races the beam down the screen, a row of two scanlines at a time. As the first scanline starts, it
; sets the colours of sky and floor; as the second starts, it moves three players to draw a row of
; any convex shape. An edge is a byte a row: 128, plus how far it lies from the middle.
;
;       |---- player 0 ----|      |---- player 1 ----|          each is at most 32 pixels wide
;                    |---- player 2 ----|
;
; ANTIC leaves 64 cycles of the first scanline and 105 of the second, and the loop takes 62 and 100.
; In: A and X = the pages of the left and right edges; Y = minus the top row; player 2 solid. The
; first WSYNC must fall in an odd scanline, above the picture.

shape   sta left+1
        stx right+1

; X becomes the row's place in the gradient. Both halves get brighter downwards, but the sky does
; so twice as fast, and slides towards the night as dusk grows.
row     eor #HORIZON-1          ; VCOUNT becomes 63..0 in the sky and 127..64 on the floor
        cmp #HORIZON
        bcs ground
        asl
    .if WHOLE_SHOW
        adc dusk
    .endif
ground  tax

; By now the beam has passed the shape, so its colour can change unseen.
        lda gradient,y
    .if WHOLE_SHOW
        adc music_mute          ; which holds the scene's byte of the script
    .else
        adc #$60                ; cold colours, against a sky that never darkens
    .endif
        cpy height              ; the carry keeps the answer until the colours are done
        sta COLPM2
        sta COLPM0
        sta COLPM1

        lda gradient+20,x
        sta WSYNC               ; --- the first scanline ---
        sta COLBK
        lda gradient-32,x       ; the tiles are brighter than the ground,
        sta COLPF1
        ora #$70                ; most are blue,
        sta COLPF0
    .if WHOLE_SHOW
        eor #$E0                ; and a few are turquoise
    .endif
        sta COLPF2

        bcs empty               ; above or below the shape
        lda (left),y
        adc (right),y           ; the width, with a carry unless the row is empty
        bcs width
empty   lda #0
width   pha
        lsr
        lsr                     ; how many of a player's bits fit into that,
        cmp #8
        bcc narrow
        lda #8                  ; up to all eight
narrow  tax
        asl
        asl                     ; and how many pixels those cover

; The players' bits are 4 pixels wide, but their places are exact, and so are the edges.
        sta WSYNC               ; --- the second scanline ---
        eor #$FF
        adc (right),y           ; player 1 ends at the right edge
        sta HPOSP1
        lda (left),y
        eor #$FF                ; player 0 starts at the left edge
        sta HPOSP0
        lda patterns,x
        sta GRAFP0
        sta GRAFP1

        pla
        and #64                 ; below this width those two meet, and player 2 is parked
        beq parked
        lda #128-16
parked  sta HPOSP2

        iny
        lda VCOUNT
        bpl row
