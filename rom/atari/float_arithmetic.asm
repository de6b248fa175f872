; SPDX-License-Identifier: 0BSD
; Floating point: moves and the four operations.
;
; A number is six bytes: the sign and a power of 100 plus 64, then ten decimal digits with the point
; after the first two. Results go to FR0 and are cut short, not rounded. C set means an error.

SMALLEST_EXPONENT       = $0F
LARGEST_EXPONENT        = $70

        org $DA44
os_zfr0 ldx #FR0
os_zf1  ldy #6
; Clears Y bytes of page zero from X on. Out: A = Y = 0.
.proc os_zxly
        lda #0
next    sta $00,x
        inx
        dey
        bne next
        rts
.endp

        org $DA60
os_fsub lda FR1
        eor #$80
        sta FR1
.proc os_fadd
        jsr larger_first
        lda FR0
        sec
        sbc FR1
        and #$7F
        beq aligned
        cmp #5
        bcs done
        tay
align   ldx #FR1
        jsr shift_right
        dey
        bne align

aligned ldx #5
        sed
        lda FR0
        eor FR1
        bmi subtract
        clc
add     lda FR0,x
        adc FR1,x
        sta FR0,x
        dex
        bne add
        cld
        bcc done
        ldx #FR0
        jsr shift_right
        inc FR0+1
        inc FR0
done    jmp os_normalise

subtract
        sec
borrow  lda FR0,x
        sbc FR1,x
        sta FR0,x
        dex
        bne borrow
        cld
        beq done
.endp

        org $DADB
os_fmul jmp multiply

        org $DB28
.proc os_fdiv
        lda FR1+1
        beq failed
        jsr split_signs
        beq zero
        sec
        sbc FR1
        clc
        adc #$40
        jsr start_result
        bcs out_of_range

        lda #0                  ; FR2 is the remainder, and FR1 ten times the divisor
        sta FR1
        sta FR2
        ldx #FR1+5
        jsr shift_six_bytes
        mva #12 DIGRT
digit   ldx #FRE
        jsr shift_six_bytes
        sed
again   ldx #5
        sec
take    lda FR2,x
        sbc FR1,x
        sta FR2,x
        dex
        bpl take
        bcc too_far
        inc FRE
        bcs again
too_far ldx #5
give    lda FR2,x
        adc FR1,x
        sta FR2,x
        dex
        bpl give
        cld
        ldx #FR2+5
        jsr shift_six_bytes
        dec DIGRT
        bne digit
        jmp normalise_long

failed  sec
        rts
.endp

; In: A = an exponent outside 0 to 127. Too large is an error, and too small is zero.
.proc out_of_range
        cmp #$C0
        bcs zero
        sec
        rts
.endp

zero    jsr os_zfr0
        clc
        rts

        org $DC00
os_normalise
        mva #0 FRE
; Drops FR0's leading zeros, taking two more digits from FRE, and checks its range.
.proc normalise_long
        ldy #6
test    lda FR0
        and #$7F
        cmp #SMALLEST_EXPONENT
        bcc vanished
        ldx FR0+1
        bne found
move    mva FR0+2,x FR0+1,x
        inx
        cpx #5
        bne move
        mva #0 FRE
        dec FR0
        dey
        bne test
vanished
        jmp zero
found   cmp #LARGEST_EXPONENT+1
        rts
.endp

.proc multiply
        jsr split_signs
        beq nothing
        clc
        adc FR1
        sec
        sbc #$40-1
        jsr start_result
        bcc digits
        jmp out_of_range
nothing jmp zero

digits  mva #10 DIGRT           ; the product takes ten bytes, in FR0 and FRE
digit   ldx #FR0+10
        ldy #10
        jsr shift_digit
        mva #0 FR1
        ldx #FR1+5
        jsr shift_six_bytes
        ldy FR1
        beq next
        sed
again   ldx #5
        clc
add     lda FR0+5,x
        adc FR2,x
        sta FR0+5,x
        dex
        bne add
        ldx #5
carry   bcc added
        lda FR0,x
        adc #0
        sta FR0,x
        dex
        bne carry
added   dey
        bne again
        cld
next    dec DIGRT
        bne digit
        jmp normalise_long
.endp

; Out: NSIGN = the sign of a product; FR1 without its sign; A = FR0's exponent; Z set if either is 0.
.proc split_signs
        lda FR0
        eor FR1
        and #$80
        sta NSIGN
        asl FR1
        lsr FR1
        beq done
        lda FR0
        and #$7F
done    rts
.endp

; Moves FR0's digits to FR2, and gives it the exponent A and the sign NSIGN.
; Out: C set and A kept if the exponent does not fit.
.proc start_result
        cmp #$80
        bcs done
        ora NSIGN
        sta FR0
        ldx #5
move    mva FR0,x FR2,x
        lda #0
        sta FR0,x
        sta FR0+5,x
        dex
        bne move
done    rts
.endp

; Exchanges FR0 and FR1 if FR1 has the greater magnitude.
.proc larger_first
        ldx #5
        sec
compare lda FR0,x
        sbc FR1,x
        dex
        bne compare
        lda FR1
        and #$7F
        sta FRX
        lda FR0
        and #$7F
        sbc FRX
        bcs done
        ldx #5
swap    ldy FR0,x
        mva FR1,x FR0,x
        sty FR1,x
        dex
        bpl swap
done    rts
.endp

; Moves the digits of the number at X in page zero two places down. Keeps Y.
.proc shift_right
        mva 4,x 5,x
        mva 3,x 4,x
        mva 2,x 3,x
        mva 1,x 2,x
        mva #0 1,x
        rts
.endp

shift_six_bytes
        ldy #6
; Multiplies by ten the Y bytes of page zero that end at X.
.proc shift_digit
        mva #0 FRX
byte    lda $00,x
        .rept 4
        asl
        rol FRX
        .endr
        pha
        lda FRX
        :4 lsr
        sta $00,x
        pla
        ora $00,x
        sta $00,x
        dex
        dey
        bne byte
        rts
.endp

; The routines ending in R take an address in X and Y, low byte first; those in P use FLPTR.
.macro copy_number
        ldy #5
next    mva :1,y :2,y
        dey
        bpl next
        rts
.endm

        org $DD89
os_fld0r
        stx FLPTR
        sty FLPTR+1
os_fld0p
        copy_number (FLPTR), FR0
os_fld1r
        stx FLPTR
        sty FLPTR+1
os_fld1p
        copy_number (FLPTR), FR1
os_fst0r
        stx FLPTR
        sty FLPTR+1
os_fst0p
        copy_number FR0, (FLPTR)

; Copies FR0 to FR1.
.proc os_fmove
        ldx #5
next    mva FR0,x FR1,x
        dex
        bpl next
        rts
.endp
