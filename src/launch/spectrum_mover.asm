; SPDX-License-Identifier: 0BSD
; Loads behind a program that belongs where BASIC itself lives, copies the program into place and
; starts it with the registers that its own USR call would have left.

        org SOURCE + LENGTH
        di
        push af
        push de
        push hl
        ld hl,SOURCE
        ld de,TARGET
        ld bc,LENGTH
        ldir
        push de
        pop ix
        pop hl
        pop de
        pop af
        ld bc,START
        ld a,c
        ei
        jp START
