; SPDX-License-Identifier: 0BSD
; Unpacks downwards. HL points at the odds of the next bit, in two pages: the literals' and above it
; the tokens'. BC holds the last offset, and the other HL the coder's state.
tokens  equ {odds}+$100
#if !last_loaded
        ld ix,stream_end        ; otherwise LOAD leaves it so
#end
        ld hl,{state}
#if quick
        ld d,0
#end
        exx
        ld de,{last}
#if splits_lengths
        ld hl,tokens+$FF
#else
        ld h,tokens/256         ; the few odds that tokens need are below what L holds now
#end
reset:
        ld (hl),{first_odds}
        dec hl
        bit 1,h
        jr {same_pages},reset
after_match:
        ld hl,tokens+1
token:
        call decode
        jr c,literal
        call decode_next
#if recalls_kind
        ld l,4
#end
        call nc,number
        push bc
#if splits_lengths
        ld l,2*40
        rr l                    ; the carry is still set if the offset was reused
#else
        ld l,40
#end
        call number
        pop hl
        push hl
        add hl,de
        lddr
        pop bc
#if joined
#if ends_in_match
#if recalls_kind
        ld hl,tokens+1
#end
        jr last_jump
#else
        jr after_match
#end
#else
        ld hl,-{first}
        add hl,de
        jr c,after_match
        jp finish
#end

; A gamma-coded number, into BC. Clears the carry.
number:
        ld bc,1
digit:
        call decode_next
        ret nc
        call decode_next
        rl c
        rl b
        jr digit

; A bit, into the carry: whether the state's low byte is below the odds.
decode_next:
        inc l
decode:
        ld a,(hl)
        exx
        ld e,a
        ld a,h
        or a
        jr nz,full
        ld h,l
        dec ix
        ld l,(ix+0)
full:
        ld a,l
        sub e
#if quick
        push de
        push af
        jr c,multiply           ; state = H * the bit's share of 256 + L's place in that share
        ld l,a
        xor a
        sub e
        ld e,a
multiply:
        ld a,l
        ld l,d
        ld b,8
double:
        add hl,hl
        jr nc,doubled
        add hl,de
doubled:
        djnz double
        ld e,a
        add hl,de
        pop af
        pop de
        sbc a,a
        push af
#else
        sbc a,a
        push af
        ld d,a
        ld b,h
        jr c,one                ; state -= H * (256 - odds), or (H + 1) * odds
        inc b
zero:
        sbc hl,de
        djnz zero
        db $01                  ; ld bc: skips the next loop but for an idle prefix
one:
        add hl,de
        djnz one
#end
        ld b,{patience}
average:
        adc a,e                 ; of the odds and certainty, again and again
        rra
        djnz average
        exx
        ld (hl),a
        pop af
        ret

literal:
        dec h
#if recalls_kind
        ld l,1
#end
literal_bit:
        call decode
        rl l
        jr nc,literal_bit
        ld a,l
        ld (de),a
        dec de
#if !joined
        ld hl,-{first}
        add hl,de
        jr nc,finish
#end
#if recalls_kind
        ld hl,tokens+3
#end
#if joined
last_jump:
        jr {after_literal}
overwritten equ $-1             ; by the last token, with the way to the program
#else
        jp {after_literal}
#end
