; SPDX-License-Identifier: 0BSD
; Floating point: to and from text and 16-bit integers.

; Reads the number at INBUFF+CIX into FR0 and moves CIX past it. Out: C set if there is none.
        org $D800
.proc os_afp
        jsr os_skip_spaces
        ldx #FR0
        ldy #7
        jsr os_zxly
        sta EEXP                ; the digits so far are a whole number times ten to this
        sta DIGRT               ; 1 after the point
        sta FCHRFLG             ; 1 after a digit
        jsr read_sign
        stx NSIGN

next    jsr os_read_digit
        bcc digit
        cmp #['.'-'0']&$FF
        bne exponent
        lda DIGRT
        bne exponent
        inc DIGRT
        bne advance
digit   inc EEXP
        ldx FR0+1
        bne counted             ; further digits only count as places
        dec EEXP
        pha
        ldx #FRE
        jsr shift_six_bytes
        pla
        ora FRE
        sta FRE
counted lda EEXP
        sec
        sbc DIGRT
        sta EEXP
        mva #1 FCHRFLG
advance inc CIX
        bne next

exponent
        lda FCHRFLG
        beq failed
        jsr read_exponent
        clc
        adc EEXP
        bvs failed
        cmp #$80
        ror
        bcc even
        pha
        ldx #FRE
        jsr shift_six_bytes
        pla
even    clc
        adc #$45
        bmi failed
        ora NSIGN
        sta FR0
        jmp normalise_long
failed  sec
        rts
.endp

; Passes a sign, if there is one. Out: X = $80 for a minus, else 0.
.proc read_sign
        ldx #0
        ldy CIX
        lda (INBUFF),y
        cmp #'+'
        beq pass
        cmp #'-'
        bne done
        ldx #$80
pass    inc CIX
done    rts
.endp

; Passes an E, a sign and one or two digits, if they are there. Out: A = their value, or 0.
.proc read_exponent
        ldy CIX
        sty ZTEMP1
        lda (INBUFF),y
        cmp #'E'
        bne absent
        inc CIX
        jsr read_sign
        jsr os_read_digit
        bcs absent
        sta ESIGN
        inc CIX
        jsr os_read_digit
        bcs signed
        inc CIX
        ldy #10
tens    adc ESIGN
        dey
        bne tens
        sta ESIGN
signed  lda ESIGN
        cpx #$80
        bcc done
        eor #$FF
        adc #0
done    rts
absent  mva ZTEMP1 CIX
        lda #0
        rts
.endp

; Out: A and its flags = digit X of FR0. X and Y are kept.
.proc digit_at
        stx FRX
        txa
        lsr
        tax
        lda FR0+1,x
        bcs low
        :4 lsr
low     ldx FRX
        and #$0F
        rts
.endp

; Writes FR0 as text, with bit 7 set in its last character. Out: INBUFF = its address.
        org $D8E6
.proc os_fasc
first   = ZTEMP1                ; places among the ten digits
point   = ZTEMP1+1
limit   = ZTEMP4

        jsr os_use_line_buffer
        ldy #0
        lda FR0+1
        bne sign
        mva #'0'|$80 LBUFF
        rts
sign    bit FR0
        bpl measure
        lda #'-'
        jsr emit

measure ldx #10
trim    stx limit
        dex
        jsr digit_at
        beq trim
        ldx #0
        jsr digit_at
        bne found
        inx
found   stx first

        lda FR0                 ; 0.01 to 9999999999 are written in full
        sec
        sbc #$3F
        asl
        cmp #12
        bcs scientific
        sta point
        cmp limit
        bcc fraction
        sta limit
fraction
        tax
        bne whole
        stx first
        jsr emit_digit
whole   jsr emit_digits
        jmp mark_end

scientific
        pha
        inx
        stx point
        jsr emit_digits
        lda #'E'
        jsr emit
        pla
        clc
        sbc first
        ldx #'+'
        ora #0
        bpl magnitude
        ldx #'-'
        eor #$FF
        clc
        adc #1
magnitude
        pha
        txa
        jsr emit
        pla
        ldx #$FF
        sec
tens    inx
        sbc #10
        bcs tens
        adc #10
        pha
        txa
        jsr emit_digit
        pla
        jsr emit_digit

mark_end
        ora #$80
        sta LBUFF-1,y
        rts

emit_digits
        ldx first
next    cpx point
        bne digit
        lda #'.'
        jsr emit
digit   jsr digit_at
        inx
        cpx limit
        bcs emit_digit
        jsr emit_digit
        bne next

emit_digit
        ora #'0'
emit    sta LBUFF,y
        iny
        rts
.endp

; Turns the unsigned word in FR0 into a number.
        org $D9AA
.proc os_ifp
        mwa FR0 ZTEMP4
        jsr os_zfr0
        ldy #16
        sed
double  asl ZTEMP4
        rol ZTEMP4+1
        ldx #3
byte    lda FR0,x
        adc FR0,x
        sta FR0,x
        dex
        bne byte
        dey
        bne double
        jmp finish_integer
.endp

; Rounds FR0 to an unsigned word. Out: C set if it is negative or too large.
        org $D9D2
.proc os_fpi
        mwa #0 ZTEMP4
        lda FR0
        cmp #$43
        bcs done
        sbc #$3F-1
        bcc store
        asl
        sta DIGRT               ; the digits before the point
        ldx #0
next    cpx DIGRT
        beq round
        mwa ZTEMP4 ZTEMP3
        ldy #9
ten     clc
        lda ZTEMP3
        adc ZTEMP4
        sta ZTEMP4
        lda ZTEMP3+1
        jsr add_high
        bcs done
        dey
        bne ten
        jsr digit_at
        clc
        jsr add_low
        bcs done
        inx
        bne next
round   jsr digit_at
        cmp #5
        lda #0
        jsr add_low
store   mwa ZTEMP4 FR0
done    rts

add_low adc ZTEMP4
        sta ZTEMP4
        lda #0
add_high
        adc ZTEMP4+1
        sta ZTEMP4+1
        rts
.endp

finish_integer
        cld
        mva #$42 FR0
        jmp os_normalise

        org $DA51
os_use_line_buffer
        mwa #LBUFF INBUFF
        rts

        org $DBA1
.proc os_skip_spaces
        ldy CIX
        dey
        lda #' '
next    iny
        cmp (INBUFF),y
        beq next
        sty CIX
        rts
.endp

; Out: A = the character at INBUFF+CIX less '0'; C clear if it is a digit.
        org $DBAF
os_read_digit
        ldy CIX
        lda (INBUFF),y
        sec
        sbc #'0'
        cmp #10
        rts
