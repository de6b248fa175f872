; SPDX-License-Identifier: 0BSD
; Plays at the tune's own rate: H counts the frames that are due, and L their fraction.
start:
        di
        call music_init
        ld l,0
frame:
        ei
        halt
        di
        ld h,0
        ld de,{frames_per_interrupt}
        add hl,de
due:
        dec h
        jp m,frame
        push hl
        call music_play
        pop hl
        jr due

{player}
