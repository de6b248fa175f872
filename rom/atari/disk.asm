; SPDX-License-Identifier: 0BSD
; Sector commands and booting. Both go through the jump table, where emulators speed them up.

        org $EA00
.proc init_disk
        mva #160 DSKTIM
        mwa #128 DSCTLN
        rts
.endp

; In: DUNIT, DCOMND, DBUFLO and the sector in DAUX1. Out: Y = the status.
.proc disk_command
        mva #$31 DDEVIC
        mva #7 DTIMLO
        mwa DSCTLN DBYTLO
        ldy #$80
        ldx DCOMND
        cpx #'W'
        beq start
        cpx #'P'
        beq start
        ldy #$40
        cpx #'S'
        bne format
        mwa #DVSTAT DBUFLO
        mwa #4 DBYTLO
format  cpx #'!'
        bne start
        mva DSKTIM DTIMLO
start   sty DSTATS
        jmp os_siov
.endp

; Sector 1 of drive 1 begins with a flag, a count of sectors, their address and the address of an
; initialisation routine. The code after that header runs first, and sets C if it fails.
.proc boot
        lda WARMST
        beq cold
        lda BOOTQ
        lsr
        bcc done
initialise
        jmp (DOSINI)
done    rts

cold    mva #1 DUNIT
        mva #'S' DCOMND
        jsr os_dskinv
        bmi done

again   mwa #1 DAUX1
        jsr read_sector
        bmi failed
        ldx #3
header  mva CASBUF,x DFLAGS,x
        dex
        bpl header
        mwa CASBUF+4 DOSINI
        mwa BOOTAD RAMLO

sector  ldy #127
copy    mva CASBUF,y (RAMLO),y
        dey
        bpl copy
        adw RAMLO #128
        dec DBSECT
        beq loaded
        inw DAUX1
        jsr read_sector
        bpl sector

failed  ldx #<message
        ldy #>message
        jsr os_print_line
        jmp again

loaded  adw BOOTAD #6 RAMLO
        jsr continue
        bcs failed
        jsr initialise
        mva #1 BOOTQ
        rts

continue
        lda #0
        tax
        tay
        clv
        jmp (RAMLO)

read_sector
        mva #'R' DCOMND
        mwa #CASBUF DBUFLO
        jmp os_dskinv

message dta c'BOOT ERROR', EOL
.endp
