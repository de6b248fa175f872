; SPDX-License-Identifier: 0BSD
; Unpacks downwards. Y picks the odds of the next bit, in two pages: the tokens' and above it the
; literals'. They are kept as differences from the first odds, since RAM starts as zeros.
count   equ {variables}
source  equ count+2
page    equ count+4
odds    equ count+6
#if recalls_kind
        ldx #0
token
        txa
        tay
#else
token
        ldy #0
#end
        lda #>{odds}
        sta page+1
        jsr decode
        bcc match
        inc page+1
#if recalls_kind
        ldy #1
#else
        iny
#end
literal_bit
        jsr decode
        tya
        rol @
        tay
        bcc literal_bit
        inc count
#if recalls_kind
        ldx #2
#end
        bcs put
match
        jsr decode_next
        bcs reuse
#if recalls_kind
        ldy #3
#end
        jsr number
        lda count
        sta source
        lda count+1
        adc store+2
        sta source+1
reuse
#if splits_lengths
        lda #2*40
        ror @                   ; the carry is still set if the offset was reused
        tay
#else
        ldy #40
#end
        jsr number
copy
        ldy put+1
        lda (source),y
put
        ldy #<{last}
store
        sta {last_page},y
        tya
        bne same_page
        dec store+2
        dec source+1
same_page
        dec put+1
        dec count
        bne copy
#if long
        dec count+1
        bpl copy
        inc count+1
#end
#if starts_page
        lda store+2
        cmp #>{first}
#else
        lda put+1
        cmp #<{first}
        lda store+2
        sbc #>{first}
#end
        bcs token
{finish}

; A bit, into the carry: whether the state's low byte has reached the odds. Clears X.
decode_next
        iny
decode
        lda (page),y
        eor #{first_odds}
        sta odds
low
        lda #<{state}
high
        ldx #>{state}
        bne full
        tax
        sta high+1
read
#if overlaps
        lda stream+1
        bne stream_page
        dec stream+2
stream_page
        dec stream+1
stream
        lda {stream}+1
#else
        lda {stream}
        inc read+1
        bne full
        inc read+2
#end
full
        cmp odds
#if quick
        php
        ldx odds                ; state = high * the bit's share of 256 + low's place in that share
        bcc multiply
        sbc odds
        pha
        lda #0
        sbc odds
        tax
        pla
multiply
        stx share+1
        ldx #8
halve
        lsr high+1
        bcc halved
        clc
share
        adc #0
halved
        ror @
        ror low+1
        dex
        bne halve
        sta high+1
        plp
#else
        bcc scale               ; state -= high * (256 - odds), or (high + 1) * odds
        inx
scale
        php
        bcs one
        adc odds
        dta $2C                 ; bit: skips the next instruction
one
        sbc odds
        bcs scaled
        dec high+1
scaled
        plp
        dex
        bne scale
        sta low+1
#end
        php
        txa
        sbc #0
        ldx #{patience}
average
        adc odds                ; of the odds and certainty, again and again
        ror @
        dex
        bne average
        eor #{first_odds}
        sta (page),y
        plp
done
        rts

; A gamma-coded number, into `count`. Needs X clear, and clears the carry.
number
        stx count+1
        inx
        stx count
digit
        jsr decode_next
        bcc done
        jsr decode_next
        rol count
        rol count+1
        bcc digit
