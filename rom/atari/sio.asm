; SPDX-License-Identifier: 0BSD
; The serial bus at 19,200 baud. POKEY is polled with interrupts masked, so a program's stray
; writes to the chip can never start a transfer.

COMMAND_ON      = $34           ; values of PBCTL
COMMAND_OFF     = $3C

        org $C900
.proc init_sio
        lda #COMMAND_OFF
        sta PACTL               ; and the cassette motor off
        sta PBCTL
        lda #3
        sta SSKCTL
        sta SKCTL
        sta SOUNDR
        rts
.endp

; Carries out the operation in the device control block. Out: Y = DSTATS = the status.
.proc sio
        php
        sei
        mva #1 CRITIC
        mva #2 DRETRY
        mwa #time_out CDTMA1
attempt mva #14 CRETRY
command jsr send_command
        bcc accepted
        dec CRETRY
        bne command
        beq finish
accepted
        jsr transfer
        bcc finish
        dec DRETRY
        bne attempt

finish  lda #0
        sta CDTMV1
        sta CDTMV1+1
        sta AUDC4
        sta CRITIC
        mva POKMSK IRQEN
        plp
        ldy STATUS
        sty DSTATS
        cpy #0
        rts

time_out
        mva #0 TIMFLG
        rts
.endp

; From here on, a routine that fails sets C and leaves the error in STATUS.
.proc send_command
        clc
        lda DDEVIC
        adc DUNIT
        sec
        sbc #1
        sta CDEVIC
        mva DCOMND CCOMND
        mwa DAUX1 CAUX1
        mwa #CDEVIC BUFRLO
        mwa #CDEVIC+4 BFENLO
        mva #COMMAND_ON PBCTL
.endp

; Sends the bytes from BUFRLO to BFENLO and their checksum, and waits for the device to accept them.
.proc send_frame
        jsr prepare_to_send
        jsr pause
        mva #0 CHKSUM
next    ldy #0
        lda (BUFRLO),y
        jsr send_byte
        jsr step_frame
        bne next
        lda CHKSUM
        jsr send_byte
        lda #IRQ_SENT
drain   bit IRQST
        bne drain
        jsr pause
        jsr prepare_to_receive
        mva #COMMAND_OFF PBCTL

        ldy #3
        ldx #0
        jsr start_timeout
        jsr receive_byte
        bcs done
        ldy #ERROR_REFUSED
        cmp #'A'
        bne fail
        mva #SUCCESS STATUS
        clc
done    rts

; Devices need about a millisecond between the steps of the protocol.
pause   ldx #16
line    sta WSYNC
        dex
        bne line
        rts
.endp

fail    sty STATUS
        sec
        rts

; What follows an accepted command: data out, the device's verdict, data in.
.proc transfer
        bit DSTATS
        bpl verdict
        jsr frame_the_buffer
        jsr send_frame
        bcs done

verdict lda DTIMLO              ; in units of 64 frames
        :2 lsr
        tax
        lda DTIMLO
        :3 ror
        and #$C0
        tay
        jsr start_timeout
        jsr receive_byte
        bcs done
        cmp #'C'
        beq data
        mva #ERROR_DEVICE STATUS        ; the device sends its data all the same

data    bit DSTATS
        bvc judge
        jsr frame_the_buffer
        mva #0 CHKSUM
next    jsr receive_byte
        bcs done
        ldy #0
        sta (BUFRLO),y
        jsr step_frame
        bne next
        jsr receive_byte
        bcs done
        ldy #ERROR_CHECKSUM
        cmp CHKSUM
        bne fail
judge   lda STATUS
        asl
done    rts
.endp

.proc frame_the_buffer
        mwa DBUFLO BUFRLO
        adw DBUFLO DBYTLO BFENLO
        rts
.endp

; Adds A to the checksum and moves on. Out: Z set at the frame's end.
.proc step_frame
        clc
        adc CHKSUM
        adc #0
        sta CHKSUM
        inw BUFRLO
        lda BUFRLO
        cmp BFENLO
        bne done
        lda BUFRLO+1
        cmp BFENLO+1
done    rts
.endp

; Keeps A.
.proc send_byte
        ldx #0
        stx IRQEN
        ldx #IRQ_SEND_READY
        stx IRQEN
        sta SEROUT
        pha
        txa
wait    bit IRQST
        bne wait
        pla
        rts
.endp

; Out: A.
.proc receive_byte
        ldy #ERROR_TIMEOUT
wait    lda TIMFLG
        beq failed
        lda #IRQ_RECEIVED
        bit IRQST
        bne wait
        ldx #0
        stx IRQEN
        sta IRQEN
        ldy #ERROR_FRAMING
        lda SKSTAT
        sta SKRES
        bpl failed
        lda SERIN
        clc
        rts
failed  jmp fail
.endp

; In: X and Y = the high and low bytes of a number of frames.
.proc start_timeout
        lda #1
        jsr set_timer_or_vector
        mva #1 TIMFLG
        rts
.endp

prepare_to_receive
        mva #0 IRQEN
        mva #IRQ_RECEIVED IRQEN
        lda #$10                ; each start bit restarts the clock
        bne set_serial_mode
prepare_to_send
        lda #$20                ; channel 4 is the clock
.proc set_serial_mode
        eor SSKCTL
        and #$F8
        eor SSKCTL
        sta SSKCTL
        sta SKCTL
        sta SKRES
        mva #$28 AUDCTL         ; channels 3 and 4 joined, at 1.79 MHz
        mva #40 AUDF3
        lda #0
        sta AUDF4
        sta AUDC1
        sta AUDC2
        sta AUDC3
        ldx SOUNDR
        beq volume
        lda #$A8
volume  sta AUDC4
        rts
.endp
