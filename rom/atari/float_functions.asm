; SPDX-License-Identifier: 0BSD
; Floating point: polynomials, powers and logarithms. The coefficients come from interpolation at
; Chebyshev points.

; Calls the routine :1 with the address :2 in X and Y.
.macro with
        ldx #<[:2]
        ldy #>[:2]
        jsr :1
.endm

; The polynomial in FR0 whose A coefficients, the highest power's first, are at X and Y.
        org $DD40
.proc os_plyevl
        sta ESIGN
        stx FPTR2
        sty FPTR2+1
        with os_fst0r, PLYARG
        ldx FPTR2
        ldy FPTR2+1
        jsr os_fld0r
term    clc
        dec ESIGN
        beq done
        with os_fld1r, PLYARG
        jsr os_fmul
        bcs done
        adw FPTR2 #6
        ldx FPTR2
        ldy FPTR2+1
        jsr os_fld1r
        jsr os_fadd
        bcc term
done    rts
.endp

        org $DDC0
os_exp  with os_fld1r, log10_of_e
        jsr os_fmul
        bcs os_exp10.done
.proc os_exp10
power   = FCHRFLG

        lda FR0
        bpl positive
        and #$7F
        sta FR0
        jsr positive
        bcs tiny
        jsr os_fmove
        with os_fld0r, one
        jmp os_fdiv
tiny    jmp zero

positive
        ldx #0
        cmp #$40
        bcc fraction
        bne done
        ldx FR0+1               ; the whole part, in decimal
        mva #0 FR0+1
fraction
        stx power
        jsr os_normalise
        lda #11
        with os_plyevl, powers_of_ten
        lda power
        lsr
        bcc hundreds
        with os_fld1r, ten
        jsr os_fmul

hundreds
        lda power               ; half of it, in binary: five for each ten, and half the units
        :4 lsr
        sta FRX
        :2 asl
        adc FRX
        sta FRX
        lda power
        and #$0F
        lsr
        clc
        adc FRX
        adc FR0
        sta FR0
        jmp os_normalise
done    rts
.endp

; Ten to the power x, for x from 0 to 1.
powers_of_ten
        dta $3E, $33, $87, $56, $88, $32        ; 0.003387568832
        dta $BE, $05, $98, $12, $20, $88        ; -0.0005981220877
        dta $3F, $02, $67, $56, $90, $22        ; 0.02675690217
        dta $3F, $06, $27, $53, $03, $24        ; 0.06275303241
        dta $3F, $20, $94, $16, $00, $68        ; 0.2094160068
        dta $3F, $53, $87, $21, $45, $75        ; 0.5387214575
        dta $40, $01, $17, $13, $58, $29        ; 1.171358293
        dta $40, $02, $03, $46, $70, $47        ; 2.034670465
        dta $40, $02, $65, $09, $49, $30        ; 2.650949303
        dta $40, $02, $30, $25, $85, $09        ; 2.302585092
        dta $40, $01, $00, $00, $00, $00        ; 1

one
        dta $40, $01, $00, $00, $00, $00        ; 1
ten
        dta $40, $10, $00, $00, $00, $00        ; 10
log10_of_e
        dta $3F, $43, $42, $94, $48, $19        ; 0.4342944819

; (FR0 - c) / (FR0 + c), with c at X and Y.
        org $DE95
.proc os_ratio
        stx FPTR2
        sty FPTR2+1
        with os_fst0r, PLYARG
        jsr load_c
        jsr os_fadd
        with os_fst0r, FPSCR
        with os_fld0r, PLYARG
        jsr load_c
        jsr os_fsub
        jmp divide_by_scratch
.endp

        org $DECD
os_log  jmp natural_log

        org $DED1
.proc os_log10
power   = FCHRFLG

        lda FR0
        bmi failed
        bne split
failed  sec
        rts

; Takes out powers of ten, to leave between 0.3 and 3.
split   sec
        sbc #$40
        asl
        sta power
        mva #$40 FR0
reduce  lda FR0
        cmp #$40
        bcc reduced
        lda FR0+1
        cmp #3
        bcc reduced
        inc power
        with os_fld1r, ten
        jsr os_fdiv
        bcc reduce

reduced with os_ratio, one
        with os_fst0r, FPSCR
        jsr os_fmove
        jsr os_fmul
        lda #9
        with os_plyevl, logarithms
        with os_fld1r, FPSCR
        jsr os_fmul
        with os_fst0r, FPSCR

        ldx #0
        stx FR0+1
        lda power
        bpl integer
        txa
        sec
        sbc power
integer sta FR0
        jsr os_ifp
        lda power
        and #$80
        ora FR0
        sta FR0
        with os_fld1r, FPSCR
        jmp os_fadd
.endp

load_c  ldx FPTR2
        ldy FPTR2+1
        jmp os_fld1r

divide_by_scratch
        with os_fld1r, FPSCR
        jmp os_fdiv

; BASIC takes these constants from the OS.
        org $DF6C
stock_half
        dta $3F, $50, $00, $00, $00, $00        ; 0.5
stock_half_end

.proc natural_log
        jsr os_log10
        bcs done
        with os_fld1r, log10_of_e
        jmp os_fdiv
done    rts
.endp

; The arctangent of x from 0 to 1, over x, as a polynomial in x squared; then a quarter of pi.
        org $DFAE
stock_arctangents
        dta $3E, $14, $88, $69, $18, $48        ; 0.001488691848
        dta $BE, $91, $44, $62, $93, $08        ; -0.009144629308
        dta $3F, $02, $63, $05, $00, $02        ; 0.02630500016
        dta $BF, $04, $89, $60, $51, $29        ; -0.04896051293
        dta $3F, $07, $03, $19, $14, $17        ; 0.07031914173
        dta $BF, $08, $93, $18, $26, $74        ; -0.08931826744
        dta $3F, $11, $08, $82, $61, $62        ; 0.1108826162
        dta $BF, $14, $28, $40, $03, $79        ; -0.1428400379
        dta $3F, $19, $99, $99, $49, $32        ; 0.1999994932
        dta $BF, $33, $33, $33, $33, $08        ; -0.3333333308
        dta $40, $01, $00, $00, $00, $00        ; 1
        dta $3F, $78, $53, $98, $16, $34        ; 0.7853981634
stock_arctangents_end

; The logarithm of (1 + z) / (1 - z), over z, as a polynomial in z squared.
        org $DBCA
logarithms
        dta $3F, $19, $00, $90, $42, $01        ; 0.1900904201
        dta $BF, $03, $63, $79, $65, $86        ; -0.03637965857
        dta $3F, $09, $75, $91, $12, $48        ; 0.09759112485
        dta $3F, $07, $33, $62, $82, $04        ; 0.07336282041
        dta $3F, $09, $70, $94, $78, $32        ; 0.0970947832
        dta $3F, $12, $40, $50, $29, $83        ; 0.1240502983
        dta $3F, $17, $37, $18, $76, $40        ; 0.173718764
        dta $3F, $28, $95, $29, $64, $40        ; 0.289529644
        dta $3F, $86, $85, $88, $96, $38        ; 0.8685889638
