#if copy
        ldx #{count}
{pass}
        lda {source}-1,x
        sta {target}-1,x
        dex
        bne {pass}
#end
#if mirror
        ldx #{count} ; mirror {count} values
        ldy #0
{pass}
#if inverts
        lda #{sum}
        sec
        sbc {source}-1,x
#else
        lda {source}-1,x
#end
        sta {target},y
        iny
        dex
        bne {pass}
#end
#if fields
#if seeds
        lda #{seed} ; the deltas lead down from the last value
        sta {target}+{count}
#end
        ldx #{bytes}
        ldy #{count_byte}
{pass}
        dey
        lda #{marker} ; this bit falls out after {bits}
{pass}_bit
        asl {source}-1,x
        rol @
        bcc {pass}_bit
#if biased
        adc #{bias_less_one} ; and 1 more, as the carry is set
#end
#if deltas
#if biased
        clc
#end
        adc {target}+1,y
#end
        sta {target},y
        tya
        and #{per_byte}-1
        bne {pass}
        dex
        bne {pass}
#end
