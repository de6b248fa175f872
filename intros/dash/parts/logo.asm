; SPDX-License-Identifier: 0BSD
; One frame of a logo between mirrored ribbons.
; In: Y = 1 more than the logo's offset.

; One loop copies the logo's two rows to the middle of the screen, and fills two runs of sixteen
; registers, which is shorter than naming the few that matter. The raster loop relies on them too.
logo    ldx #-16
copy    lda logos-1,y
        sta text+12+16,x        ; in page zero, X counts as negative
        lda logos+15,y
        sta text+52+16,x
        lda #1                  ; black for every colour, and players in front
        sta SIZEM-$F0,x
        lda #$FF                ; players as wide and solid as can be, but off the screen
        sta HPOSP0-$F0,x
        iny
        inx
        bne copy
        sta COLPF1              ; bright letters

; Players 0 and 1 follow the arch down the screen, each the mirror image of the other. Two waves
; that run in opposite directions take turns, a scanline each, so the ribbons look like four, and
; see-through.
        ldx clock
ribbon  txa
        eor #$FF                ; the other wave
        tax
        adc VCOUNT
        asl
        tay
        lda arch,y
        tay
        eor #$FF
        sec
        sbc #31                 ; mirror it, and allow for its width
        sta WSYNC
        sty HPOSP0
        sta HPOSP1
        lsr                     ; that is 128..191, so this makes $20..$2F:
        lsr                     ; darkest in the middle, behind the logo
        eor hue                 ; $30 makes that gold, and $70 purple
        sta COLPM0
        sta COLPM1
        lda VCOUNT
        asl                     ; a carry left over from the shifts above would fray the edges
        bcc ribbon
