; SPDX-License-Identifier: 0BSD
; Plays at the tune's own rate by counting scanlines, with nothing else running.
start
        lda #0
        sta $D40E               ; NMIEN
        sta $D400               ; DMACTL
        sta $D208               ; AUDCTL
        lda #3
        sta $D20F               ; SKCTL: out of the serial mode that loading left
#if stereo
        sta $D21F
#end
        jsr music_init
frame
        ldx #{waits}
wait
        lda #0
due equ *-1
leave
        cmp $D40B               ; VCOUNT
        beq leave
        sec
        sbc #{frame_lines}-{wait_lines}
        bcs wrapped
        adc #{frame_lines}
wrapped
        sta due
reach
        cmp $D40B
        bne reach
        dex
        bne wait
        jsr music_play
        jmp frame

{player}
        run start
