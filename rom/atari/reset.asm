; SPDX-License-Identifier: 0BSD
; Power-on and RESET: set up the chips and memory, then hand over to a cartridge or a disk.

        org $C440

; RESET keeps programs in memory, provided that an earlier start ran to its end.
.proc os_reset
        lda COLDST
        bne cold_start
        ldx #2
check   lda PUPBT,x
        cmp signature,x
        bne cold_start
        dex
        bpl check
.endp

warm_start
        lda #$FF
        bne start
cold_start
        lda #0
.proc start
        sei
        cld
        ldx #$FF
        txs
        sta WARMST
        jsr init_chips
        jsr find_cartridge
        jsr clear_memory
        jsr init_variables
        jsr init_cio
        jsr init_sio
        jsr init_disk
        jsr init_interrupts
        cli
        jsr open_editor
        lda RTCLOK+2            ; a program may stop the vertical blank, so let one show the screen
shown   cmp RTCLOK+2
        beq shown

        lda TRAMSZ
        beq disk
        jsr init_cartridge
        lda CARTFG
        lsr
        bcc ready
disk    jsr boot
ready   mva #0 COLDST
        lda TRAMSZ
        beq dos
        lda CARTFG
        and #4
        beq dos
        jmp (CARTCS)
dos     jmp (DOSVEC)

init_cartridge
        jmp (CARTAD)
.endp

.proc init_chips
        lda #0
        ldx #$1F
zero    sta ANTIC,x
        sta GTIA,x
        sta POKEY,x
        dex
        bpl zero
        ; Port B's value goes in before its lines become outputs, or this ROM would vanish.
        ldx #$3C
        ldy #$FF
        stx PBCTL
        sty PORTB
        lda #$38
        sta PACTL
        sta PBCTL
        sty PORTB
        mva #0 PORTA
        stx PACTL
        stx PBCTL
        lda PORTA               ; reading clears the interrupt flags
        lda PORTB
        rts
.endp

; Switches BASIC in, unless OPTION was held at power-on or the machine has none.
; Out: TRAMSZ.
.proc find_cartridge
        lda WARMST
        beq cold
        lda BASICF
        bne no_basic
cold    lda CONSOL
        and #4
        beq no_basic
        mva #$FD PORTB
        jsr probe
        bne done
no_basic
        mva #$FF PORTB
probe   ldx #0
        lda CART
        bne found
        inc CART
        ldy CART
        sta CART
        tya
        bne found               ; the zero could be changed, so it was in RAM
        inx
found   stx TRAMSZ
        txa
done    rts
.endp

; Measures the RAM in steps of 4K, then clears all of it, or after RESET only the system's part.
.proc clear_memory
        ldy #0
        sty RAMLO
        ldx #$10
measure stx RAMLO+1
        lda (RAMLO),y
        eor #$FF
        sta (RAMLO),y
        cmp (RAMLO),y
        bne measured
        eor #$FF
        sta (RAMLO),y
        txa
        adc #$10-1              ; the comparison left the carry set
        tax
        cpx #$C0
        bne measure
measured
        tya
system  sta $0200,y
        sta $0300,y
        iny
        bne system
        ldy #$10
page_zero
        sta $00,y
        iny
        bpl page_zero
        stx RAMTOP
        stx RAMSIZ
        bit WARMST
        bmi done

upper   sta $00,y
        iny
        bne upper
        ldy #$0F
lower   cpy #TRAMSZ
        beq kept
        sta $00,y
kept    dey
        bpl lower
        dec COLDST
        mwa #os_memo_pad DOSVEC
        mwa #os_return DOSINI
        mwa #$0400 ADRESS
        jsr clear_to_ramtop
        tsx                     ; the stack, below what is in use
stack   sta $0100,x
        dex
        bne stack
        sta $0100
done    rts
.endp

.proc init_variables
        ldx #VVBLKD+1-VDSLST
vectors mva ram_vectors,x VDSLST,x
        dex
        bpl vectors
        ldx #devices_end-devices-1
table   mva devices,x HATABS,x
        dex
        bpl table
        ldx #2
sign    mva signature,x PUPBT,x
        dex
        bpl sign
        mwa #os_break_key BRKKY
        mwa #stock_keys KEYDEF
        mwa #$0700 MEMLO
        mva #2 LMARGN
        mva #39 RMARGN
        mva #$40 SHFLOK
        mva #$FF CH
        sta BRKKEY
        mva TRIG3 GINTLK
        lda PORTB
        and #2
        sta BASICF

        ldx #48                 ; keys repeat after 0.8 seconds, ten times a second
        ldy #6
        lda PAL
        and #$0E
        bne rates
        inc PALNTS
        ldx #40
        dey
rates   stx KRPDEL
        sty KEYREP
        rts
.endp

; CIO's block 0 is always the editor.
        org $C660
.proc open_editor
        ldx #0
        mva #COMMAND_OPEN ICCOM
        mwa #name ICBAL
        mva #$0C ICAX1
        jmp os_ciov
name    dta c'E:', EOL
.endp

; With nothing to run, the screen is a notepad.
.proc os_memo_pad
        ldx #<title
        ldy #>title
        jsr os_print_line
type    jsr os_editor_get
        jmp type
title   dta c'sizelab OS: no program to run', EOL
.endp

signature
        dta $5C, $93, $25

ram_vectors
        dta a(os_return_from_interrupt)                 ; VDSLST
        :3 dta a(os_leave_irq)                          ; VPRCED, VINTER, VBREAK
        dta a(os_key_pressed)                           ; VKEYBD
        :6 dta a(os_leave_irq)                          ; the serial port and POKEY's timers
        dta a(os_dispatch_irq)                          ; VIMIRQ
        :5 dta a(0)                                     ; the frame timers
        dta a(os_vertical_blank), a(os_leave_vertical_blank)

devices dta c'P', a(printer_handler)
        dta c'C', a(cassette_handler)
        dta c'E', a(editor_handler)
        dta c'S', a(screen_handler)
        dta c'K', a(keyboard_handler)
devices_end
