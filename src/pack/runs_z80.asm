; SPDX-License-Identifier: 0BSD
; Unpacks downwards. Each token has a gamma-coded length and a flag, whose bits come through A.
; The carry tells a run of literals (set) from a match, and is clear at entry.
        ld de,{last}
#if reuses
        ex af,af'               ; the other A holds the offset, and the other carry the last kind
#if inherits
        scf
#else
        ld a,{state}
        ex af,af'
#end
#else
#if !inherits
        ld a,{state}
#end
#end
#if joined
#if reuses
        dec bc
#end
        push bc                 ; USR leaves our address in BC, and the stream lies below us
#else
#if reuses
        ld hl,stream_end-1
#else
        ld hl,stream_end
#end
        push hl
#end
next:
#if reuses
#if !inherits
        ccf
#end
        jr nc,swap
        pop hl
swap:
        ex af,af'
#else
        jr c,token
        pop hl
        dec hl
#end
token:
#if !joined
        push hl
        ld hl,-{first}
        add hl,de
        pop hl
        jr nc,finish
#end
#if inherits
        inc c                   ; the first length shifts out what USR left in C
#else
        ld bc,1
#end
pair:
        add a,a
        jr nz,first_bit
#if inherits
        ld b,a
#end
        ld a,(hl)
        dec hl
        rla                     ; a 1 follows the byte's bits, and marks their end
first_bit:
#if digit_first
        rl c
        add a,a
        jr c,pair
        srl c
#else
        jr nc,flag
        add a,a
        rl c
#if long
        rl b
#end
        jr pair
flag:
        add a,a
#end
#if reuses
        jr c,other_kind
        ex af,af'
        ld a,(hl)
        dec hl
        inc bc
        db $EE                  ; xor 8: skips the next byte and clears the carry
other_kind:
        ex af,af'
        jr c,copy
        push hl
        ld l,a
#else
        jr c,copy
        push hl
        ld l,(hl)
#end
#if long
        ld h,0
#else
        ld h,b
#end
#if !reuses
        inc bc
#end
        add hl,de
copy:
        lddr
overwritten:                    ; by the last run, if the program is joined to us
#if reuses
#if inherits
        ccf                     ; here, the size suits a program that starts a page
#end
#end
        jr next
