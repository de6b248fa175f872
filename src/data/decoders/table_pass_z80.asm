#if copy
        ld hl,{source}
        ld de,{target}
        ld bc,{count}
        ldir
#end
#if mirror
        ld hl,{source}+{count}-1 ; mirror {count} values
        ld de,{target}
        ld b,{count}
{pass}
#if inverts
        ld a,{sum}
        sub (hl)
#else
        ld a,(hl)
#end
        ld (de),a
        dec hl
        inc de
        djnz {pass}
#end
#if fields
        ld de,{source}
        ld hl,{target}+{count}
#if seeds
        ld (hl),{seed} ; the deltas lead down from the last value
#end
        ld b,{count_byte}
{pass}
        ex de,hl
#if nibbles
        xor a
        rld
#else
        ld a,{marker} ; this bit falls out after {bits}
{pass}_bit
        rl (hl)
        rla
        jr nc,{pass}_bit
#end
        ex de,hl
#if biased
        add a,{bias}
#end
#if deltas
        add a,(hl)
#end
        dec hl
        ld (hl),a
        dec b
        ld a,b
        and {per_byte}-1
        jr nz,{pass}
        inc de
        or b
        jr nz,{pass}
#end
