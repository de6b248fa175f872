; SPDX-License-Identifier: 0BSD
; Clears the variables and draws the floor's four pictures, in the dark. A pixel that lies z rows
; below the horizon and x pixels from the middle gets the colour
;
;       (x / z) & (127 / z + step)
;
; since things shrink with distance. Stepping through the pictures moves the floor by a tile.
; In: A = X = 0. Out: X = 0.

clear   sta $80,x
        inx
        bpl clear

; A screen's display list goes into a gap at the top of the screen below, and opening a screen
; clears that gap, so the lowest must be opened first.
        lda #$40
picture sta RAMTOP              ; $40, $50, $60, $70
        lda #7                  ; 160 by 96, in four colours
        jsr open_mode           ; all sky, as it is cleared
        sta SDMCTL              ; dark, and ANTIC leaves all the time to the processor

        lda #95                 ; from the bottom row up
        sta ROWCRS
        lsr                     ; 95 / 2 happens to be 95 - 48
        sta z

floor_row
        lda #127
        jsr divide
        adc step                ; divide leaves the carry clear
        sta ahead

        ldx #160
pixel   dex
        stx COLCRS
        txa
        sec
        sbc #80
        bcs across
        eor #$FF                ; the left half mirrors the right: divide would take -1 for 255
across  jsr divide
        and ahead
        jsr plot
        ldx COLCRS              ; plot keeps no register
        bne pixel

        dec ROWCRS
        dec z
        bne floor_row

; The OS has by now passed the darkness and the display list's address on to ANTIC. With this flag
; set it leaves such registers alone, so opening the next screen cannot light this one up.
        sei
        inc step
        lda RAMTOP
        clc
        adc #$10
        bpl picture
