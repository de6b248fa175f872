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
        ld hl,{name}_deltas
#if jumps
        ld ix,{name}_jumps
#end
        ld de,{name}_edges+{name}_rows-1
        ld b,{stored_pages}
{name}_page
        ld c,{start}
{name}_row
        xor a
        rrd ; takes the low nibble and moves the high one down
#if jumps
        jr nz,{name}_step
        ld c,(ix+0)
        inc ix
        ld a,{bias}
{name}_step
#end
        add a,c
        sub {bias}
        ld c,a
        ld (de),a
#if flips
        push hl
        ld hl,256*{page_sum}+{name}_rows-1
        and a
        sbc hl,de ; the opposite row of the opposite page
        ld (hl),c
        pop hl
#end
        bit 0,e
        jr nz,{name}_next
        inc hl
{name}_next
        dec e
        ld a,e
        inc a
        jr nz,{name}_row
        ld e,{name}_rows-1
        inc d
        djnz {name}_page
