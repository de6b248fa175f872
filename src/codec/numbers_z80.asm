#if set_up
        ld ix,{name}_packed
#if adaptive
        exx
        ld c,$80                ; no bits yet, and even odds
        ld de,$0100             ; D is the range and E our place in it
        ld hl,{name}_odds
{name}_even:
        ld (hl),c
        inc l
        jr nz,{name}_even
        exx
#else
        ld c,$80                ; no bits yet
#end
#else
; Reads a gamma-coded number into DE. Keeps HL. (SPDX-License-Identifier: 0BSD)
{name}_number:
#if adaptive
        exx
        ld l,a                  ; each kind of number has its own odds
        exx
#end
        ld de,1
#if !leading_digit
        jr {name}_more
#end
{name}_digit:
        call {name}_bit
        rl e
        rl d
{name}_more:
        call {name}_bit
        jr c,{name}_digit
#if leading_digit
        dec de
#end
        dec de
        ret

; The next bit, in the carry.
{name}_bit:
#if adaptive
        exx
{name}_widen:
        bit 7,d
        jr nz,{name}_wide
        sla d
#end
        sla c
#if adaptive
        jr nz,{name}_shift
#else
        ret nz
#end
        ld c,(ix+0)
        inc ix
        rl c                    ; a 1 follows the byte's bits, and marks their end
#if adaptive
{name}_shift:
        rl e
        jr {name}_widen
{name}_wide:
        ld b,8                  ; a 0 gets range * odds / 256
        xor a
{name}_multiply:
        rrc (hl)
        jr nc,{name}_halve
        add a,d
{name}_halve:
        rra
        djnz {name}_multiply
        ld b,a
        ld a,e
        sub b
        jr c,{name}_zero
        ld e,a
        ld a,d
        sub b
        ld b,a
{name}_zero:
        ld d,b
        push af
        sbc a,a                 ; odds += (15 after a 0) - odds / 16
        and 15
        add a,(hl)
        cpl
        ld b,a
        xor a
        rld
        add a,b
        cpl
        ld (hl),a
        inc l
        pop af
        ccf
        exx
#end
        ret
#end
