; SPDX-License-Identifier: 0BSD
; The work of each frame. The first stage always runs; the second gives way to urgent code.

        org $C0E2
.proc os_vertical_blank
        inc RTCLOK+2
        bne attract
        inc ATRACT
        inc RTCLOK+1
        bne attract
        inc RTCLOK

; After 128 times 256 frames without a key, the colours dim and drift to spare the television.
attract ldx #$FE
        ldy #0
        lda ATRACT
        bpl tint
        stx ATRACT
        ldx #$F6
        ldy RTCLOK+1
tint    stx DRKMSK
        sty COLRSH

        ldx #0
        jsr count_down
        bne urgent
        jsr call_timer_1

urgent  lda CRITIC
        bne leave
        tsx
        lda $0104,x             ; the interrupted program's flags
        and #$04
        beq second_stage
leave   jmp os_leave_vertical_blank

second_stage
        cli
        jsr copy_shadows
        jsr run_timers
        jsr repeat_key
        jsr read_controllers
        jmp (VVBLKD)
.endp

.proc copy_shadows
        mva PENH LPENH
        mva PENV LPENV
        mwa SDLSTL DLISTL
        mva SDMCTL DMACTL
        mva GPRIOR PRIOR
        mva CHBAS CHBASE
        mva CHACT CHACTL
        ldx #8
        stx CONSOL
colour  lda PCOLR0,x
        eor COLRSH
        and DRKMSK
        sta COLPM0,x
        dex
        bpl colour
        rts
.endp

; Timer 2 calls a routine when it runs out, and timers 3 to 5 clear a flag.
.proc run_timers
        ldx #8
flagged jsr count_down
        bne next
        sta CDTMF3-4,x
next    dex
        dex
        cpx #2
        bne flagged
        jsr count_down
        bne done
        jmp (CDTMA2)
done    rts
.endp

call_timer_1
        jmp (CDTMA1)

; In: X = 0, 2, 4, 6 or 8 for timers 1 to 5. Out: Z set and A = 0 if it has just run out.
.proc count_down
        lda CDTMV1,x
        bne low
        lda CDTMV1+1,x
        beq stopped
        dec CDTMV1+1,x
low     dec CDTMV1,x
        bne done
        lda CDTMV1+1,x
done    rts
stopped lda #1
        rts
.endp

.proc repeat_key
        lda SKSTAT
        and #4
        beq held
        mva #0 SRTIMR
        lda KEYDEL
        beq done
        dec KEYDEL
done    rts
held    lda SRTIMR
        beq done
        dec SRTIMR
        bne done
        mva KEYREP SRTIMR
        mva KBCODE CH
        rts
.endp

; The XL has two ports, so the variables of the 800's other two repeat them.
.proc read_controllers
        lda PORTA
        and #$0F
        ldx #0
        jsr store_port
        lda PORTA
        :4 lsr
        inx
        jsr store_port
        ldx #3
paddle  lda POT0,x
        sta PADDL0,x
        sta PADDL0+4,x
        dex
        bpl paddle
        sta POTGO
        ldx #1
trigger lda TRIG0,x
        sta STRIG0,x
        sta STRIG0+2,x
        dex
        bpl trigger
        rts

; The paddles' buttons are a stick's left and right.
store_port
        sta STICK0,x
        sta STICK0+2,x
        :2 lsr
        pha
        txa
        asl
        tay
        pla
        lsr
        sta PTRIG0+1,y
        sta PTRIG0+5,y
        lda #0
        rol
        sta PTRIG0,y
        sta PTRIG0+4,y
        rts
.endp

; In: A = 1 to 5 for a timer, 6 for VVBLKI or 7 for VVBLKD; X = high byte; Y = low byte.
.proc set_timer_or_vector
        asl
        sta INTEMP
wait    lda VCOUNT              ; no vertical blank may come between the two bytes
        sec
        sbc #123
        cmp #2
        bcc wait
        txa
        ldx INTEMP
        sta CDTMV1-1,x
        tya
        sta CDTMV1-2,x
        rts
.endp

        org $C28A
os_leave_vertical_blank
        pla
        tay
        pla
        tax
        pla
        rti
