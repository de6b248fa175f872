{name}_edges equ {ram}
{name}_frames equ {frames}
{name}_pages equ {pages}
{name}_rows equ {rows}

; Each nibble is an edge's step to the row above, plus {bias}. The low one comes first.
{name}_deltas
{deltas}
#if jumps
; Where the edge goes at each nibble that is 0.
{name}_jumps
{jumps}
#end

{name}_unpack
#if far
        ldx #{stored_pages}
#else
        ldx #{bytes} ; the bytes are read from the last to the first
#end
{name}_page
        lda #{start}
        ldy #{name}_rows
{name}_row
        sta {name}_edge+1
        tya
        lsr @ ; odd rows take the high nibble
#if far
{name}_fetch
        lda {name}_deltas
        bcc {name}_low
        inc {name}_fetch+1
        bne {name}_high
        inc {name}_fetch+2
{name}_high
#else
        lda {name}_deltas-1,x
        bcc {name}_low
        dex
#end
        lsr @
        lsr @
        lsr @
        lsr @
{name}_low
        and #15
#if jumps
        bne {name}_step
{name}_jump
        lda {name}_jumps
        inc {name}_jump+1
        bne {name}_store
        inc {name}_jump+2
        bne {name}_store ; always
{name}_step
#end
        clc
{name}_edge
        adc #0
        sbc #{bias_less_one} ; and 1 more, as the carry is clear
{name}_store
        sta {name}_edges-1,y
#if flips
        pha
#end
        dey
        bne {name}_row
#if flips

        ldy #{name}_rows
{name}_flip
        pla ; the stack turns the edge upside down
        sta {name}_edges+256*[{name}_pages-1]-1,y
        dey
        bne {name}_flip
        dec {name}_flip+3
#end
        inc {name}_store+2
#if far
        dex
#else
        txa
#end
        bne {name}_page
