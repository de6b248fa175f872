; SPDX-License-Identifier: 0BSD
; Dash's floor and rotator, for the Atari XL/XE: the second step in Marquee Design's write-up. It is
; made of the same parts as dash.asm.
;
; sizelab: limit 512

WHOLE_SHOW = 0

        icl 'parts/names.asm'

        org $2000

        dta 0
        icl 'parts/tables.asm'
    :4  dta $70                 ; as much of the night as is needed

        icl 'parts/divide.asm'

; --- Start here ---

        icl 'generated/rotator.asm'     ; unpacks the edges, and leaves A = X = 0
        icl 'parts/floor.asm'
        icl 'parts/gradient.asm'

; --- Once a frame ---

frame   lda VCOUNT
        bne frame
        lda #$22
        sta DMACTL
        ldx #8
        lda #$FF
wide    sta SIZEP0-1,x          ; players as wide and solid as can be
        stx PRIOR               ; ends as 1
        dex
        bne wide

        inc clock
        icl 'parts/flip.asm'
        ldy #-28
        icl 'parts/spin.asm'
        icl 'parts/raster.asm'
        jmp frame

        run rotator_unpack
