; SPDX-License-Identifier: 0BSD
; Stretches the palette to eight entries a colour. Every other pair of entries looks one colour
; ahead, which weaves each band into the next.
; In: X = 0. Out: X = 0, Y = 32.

blend   txa
        lsr
        lsr
        bcc plain
        adc #1                  ; 2, with the carry
plain   lsr
        tay
        lda palette,y
        sta gradient,x
        inx
        bne blend
