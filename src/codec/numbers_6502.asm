#if set_up
        lda #$80                ; no bits yet
        sta {name}_coder
#if adaptive
        ldx #1
        stx {name}_coder+1      ; the range
        dex
        stx {name}_coder+2      ; our place in it
{name}_even
        sta {name}_odds,x
        inx
        bne {name}_even
#end
#else
; Reads a gamma-coded number into {name}_result, and its low byte into A.
; (SPDX-License-Identifier: 0BSD)
{name}_number
        ldx #0
        stx {name}_result+1
        inx
        stx {name}_result
#if !leading_digit
        bne {name}_more
#end
{name}_digit
        jsr {name}_bit
        rol {name}_result
        rol {name}_result+1
{name}_more
        jsr {name}_bit
        bcs {name}_digit
        lda {name}_result
#if leading_digit
        sbc #1                  ; the carry is clear, so this takes 2
#else
        sbc #0                  ; the carry is clear, so this takes 1
#end
        sta {name}_result
        bcs {name}_read
        dec {name}_result+1
{name}_read
        rts

; The next bit, in the carry.
{name}_bit
#if adaptive
        lda {name}_coder+1
        bmi {name}_wide
        asl {name}_coder+1
#end
        asl {name}_coder
        bne {name}_shift
{name}_byte
        lda {name}_packed
        inc {name}_byte+1
        bne {name}_mark
        inc {name}_byte+2
{name}_mark
        rol @                   ; a 1 follows the byte's bits, and marks their end
        sta {name}_coder
{name}_shift
#if adaptive
        rol {name}_coder+2
        bcc {name}_bit          ; always
{name}_wide
        lda {name}_odds,y       ; a 0 gets range * odds / 256
        sta {name}_coder+3
        lda #0
        ldx #8
{name}_multiply
        lsr {name}_coder+3
        bcc {name}_halve
        clc
        adc {name}_coder+1
{name}_halve
        ror @
        dex
        bne {name}_multiply
        sta {name}_coder+3
        tax
        lda {name}_coder+2
        cmp {name}_coder+3
        bcc {name}_zero
        sbc {name}_coder+3
        sta {name}_coder+2
        lda {name}_coder+1
        sbc {name}_coder+3
        tax
{name}_zero
        stx {name}_coder+1
        php
        lda {name}_odds,y       ; odds += (15 after a 0) - odds / 16
        lsr @
        lsr @
        lsr @
        lsr @
        eor #15
        clc
        adc {name}_odds,y
        plp
        bcc {name}_learn
        sbc #15
{name}_learn
        sta {name}_odds,y
        iny
#end
        rts
#end
