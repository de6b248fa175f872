; Atari raster bars on every line, with a tone that changes each frame.
        org $2000
frame   mva $14 $d200
        mva #$a8 $d201
line    lda $d40b
        clc
        adc $14
        sta $d40a
        sta $d01a
        sta $d018
        lda $d40b
        bne line
        beq frame
