; SPDX-License-Identifier: 0BSD
; The keyboard's interrupts, and K:, which turns key codes into ATASCII.

CODE_HELP       = $11
CODE_CONTROL_1  = $9F

; Entries of the key table that are not characters.
NONE            = $80
INVERSE         = $81
CAPS            = $82
SHIFT_LOCK      = $83
CONTROL_LOCK    = $84
CONTROL_3       = $85

; Waits for a key. Out: A = ATACHR = its character; Y = the status.
        org $F2FD
.proc os_keyboard_get
wait    lda BRKKEY
        beq break
        lda CH
        cmp #$FF
        beq wait
        ldx #$FF
        stx CH
        cmp #$C0                ; SHIFT and CONTROL together mean nothing
        bcs wait
        tay
        lda NOCLIK
        bne look_up
        ldx #8
        jsr buzz

look_up lda (KEYDEF),y
        cmp #NONE
        beq wait
        bcc character
        cmp #CONTROL_3
        beq end_of_file
        bcs character
        jsr change_lock
        jmp wait

character
        cmp #'a'
        bcc invert
        cmp #'z'+1
        bcs invert
        tya
        ora SHFLOK
        tay
        lda (KEYDEF),y
invert  jsr find_control
        bcc deliver
        eor INVFLG
deliver ldy #SUCCESS
        bne done

break   dec BRKKEY
        ldy #ERROR_BREAK
        bne end_line
end_of_file
        ldy #ERROR_END_OF_FILE
end_line
        lda #EOL
done    sta ATACHR
        cpy #0
        rts
.endp

; In: A = INVERSE, CAPS, SHIFT_LOCK or CONTROL_LOCK.
.proc change_lock
        cmp #CAPS
        bcs case
        lda INVFLG
        eor #$80
        sta INVFLG
        rts
case    ldx #$80
        cmp #CONTROL_LOCK
        beq lock
        ldx #$40
        cmp #SHIFT_LOCK
        beq lock
        lda SHFLOK
        beq lock
        ldx #0
lock    stx SHFLOK
        rts
.endp

; Moves the console speaker X times, once every eight scanlines. Keeps Y.
.proc buzz
move    txa
        :3 asl
        and #8
        sta CONSOL
        lda #8
line    sta WSYNC
        sec
        sbc #1
        bne line
        dex
        bne move
        rts
.endp

.proc os_key_pressed
        lda KEYDIS
        bne done
        lda KBCODE
        cmp CH1
        bne fresh
        lda KEYDEL
        bne done
        lda CH1
fresh   sta CH1
        cmp #CODE_CONTROL_1
        beq pause
        and #$3F
        cmp #CODE_HELP
        beq help
        mva CH1 CH
        mva KRPDEL SRTIMR
        jmp awake
help    mva CH1 HELPFG
        jmp awake
pause   lda SSFLAG
        eor #$FF
        sta SSFLAG
awake   mva #3 KEYDEL
        mva #0 ATRACT
done    pla
        rti
.endp

os_break_key
        lda #0
        sta BRKKEY
        sta SSFLAG
        sta CRSINH
        sta ATRACT
        pla
        rti

; By key code: 64 plain keys, then with SHIFT, then with CONTROL.
        org $FB51
stock_keys
        dta c'lj;', NONE, NONE, c'k+*'
        dta c'o', NONE, c'pu', EOL, c'i-='
        dta c'v', NONE, c'c', NONE, NONE, c'bxz'
        dta c'4', NONE, c'36', ESCAPE, c'521'
        dta c', .n', NONE, c'm/', INVERSE
        dta c'r', NONE, c'ey', $7F, c'twq'
        dta c'9', NONE, c'07', $7E, c'8<>'
        dta c'fhd', NONE, CAPS, c'gsa'

        dta c'LJ:', NONE, NONE, c'K', $5C, c'^'
        dta c'O', NONE, c'PU', EOL, c'I_|'
        dta c'V', NONE, c'C', NONE, NONE, c'BXZ'
        dta c'$', NONE, c'#&', ESCAPE, c'%"!'
        dta c'[ ]N', NONE, c'M?', INVERSE
        dta c'R', NONE, c'EY', $9F, c'TWQ'
        dta c'(', NONE, c')', $27, $9C, c'@', CLEAR_SCREEN, $9D
        dta c'FHD', NONE, SHIFT_LOCK, c'GSA'

        dta $0C, $0A, $7B, NONE, NONE, $0B, $1E, $1F
        dta $0F, NONE, $10, $15, EOL, $09, $1C, $1D
        dta $16, NONE, $03, NONE, NONE, $02, $18, $1A
        dta NONE, NONE, CONTROL_3, NONE, ESCAPE, NONE, $FD, NONE
        dta $00, $20, $60, $0E, NONE, $0D, NONE, INVERSE
        dta $12, NONE, $05, $19, $9E, $14, $17, $11
        dta NONE, NONE, NONE, NONE, $FE, NONE, CLEAR_SCREEN, $FF
        dta $06, $08, $04, NONE, CONTROL_LOCK, $07, $13, $01
stock_keys_end
