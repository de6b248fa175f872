; SPDX-License-Identifier: 0BSD
; A = A / z, by counting how often z can be taken away.

divide  ldy #$FF
        sec
take    iny
        sbc z
        bcs take
        tya
        rts
