; SPDX-License-Identifier: 0BSD
; Finds the cause of an interrupt and jumps through its vector in RAM.

        org $C00C
init_interrupts
        mva #$40 NMIEN
        rts

; A display list handler gets the registers untouched. A vertical blank handler finds A, X and Y
; on the stack.
        org $C018
.proc os_nmi
        bit NMIST
        bpl blank
        jmp (VDSLST)
blank   cld
        pha
        txa
        pha
        tya
        pha
        sta NMIRES
        jmp (VVBLKI)
.endp

os_irq  cld
        jmp (VIMIRQ)

; If the POKEY interrupt :1 is pending, acknowledges it and jumps through the vector :2.
.macro serve
        lda #:1
        bit IRQST
        bne other
        jsr acknowledge
        jmp (:2)
other
.endm

; Every handler finds A on the stack.
.proc os_dispatch_irq
        pha
        serve IRQ_RECEIVED, VSERIN
        serve IRQ_SEND_READY, VSEROR
        lda #IRQ_SENT           ; this one shows in IRQST even while it is disabled
        bit POKMSK
        beq timers
        serve IRQ_SENT, VSEROC
timers  serve IRQ_TIMER1, VTIMR1
        serve IRQ_TIMER2, VTIMR2
        serve IRQ_TIMER4, VTIMR4
        serve IRQ_KEY, VKEYBD
        serve IRQ_BREAK, BRKKY

        bit PACTL
        bpl port_b
        lda PORTA
        jmp (VPRCED)
port_b  bit PBCTL
        bpl software
        lda PORTB
        jmp (VINTER)

software
        txa
        pha
        tsx
        lda $0103,x             ; the interrupted program's flags
        and #$10
        cmp #$10
        pla
        tax
        bcc stray
        jmp (VBREAK)

stray   mva POKMSK IRQEN        ; undoes a stray write to IRQEN, which would interrupt for ever
.endp
os_leave_irq
        pla
os_return_from_interrupt
        rti

; In: A = a bit of IRQST.
.proc acknowledge
        eor #$FF
        and POKMSK
        sta IRQEN
        mva POKMSK IRQEN
        rts
.endp
