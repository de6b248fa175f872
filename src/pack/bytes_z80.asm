; SPDX-License-Identifier: 0BSD
; Unpacks downwards: a length and its literals, then a length and an offset, and so on.
        ld de,{last}
#if joined
        push bc                 ; USR leaves our address in BC, and the stream lies below us
#else
        ld hl,stream_end
        push hl
#end
        ld b,0
run:
        pop hl
        dec hl
        ld c,(hl)
        dec hl
        lddr
overwritten:                    ; by the last run, if the program is joined to us
#if !joined
        push hl
        ld hl,-{first}
        add hl,de
        pop hl
        jr nc,finish
#end
        ld c,(hl)
        dec hl
        push hl
        ld l,(hl)
        ld h,b
        add hl,de
        lddr
        jr run
