; SPDX-License-Identifier: 0BSD
; Unpacks downwards. Each token has a gamma-coded length and a flag. X is odd during a match and
; even during a run of literals. The stream is shifted out where it lies, which leaves zeros.
length  equ {variables}
        ldx #1
#if !page_zero
        ldy #<{last}
#end
token
        sec
pair
        rol length
#if long
        rol length+1
#end
        lda #$40
        jsr bits
        lsr @
        bne pair
        bcs other_kind
        jsr byte
#if page_zero
        tay
#else
        sta copy+1
#end
        inc length
        ldx #0
other_kind
        inx
next
        txa
        lsr @
#if page_zero
        lda (put+1),y
#else
copy
        lda {last_page},y
#end
        bcs put
        jsr byte
put
#if page_zero
        sta {last}
        lda put+1
        bne same_page
        dec put+2
same_page
        dec put+1
#else
        sta {last_page},y
        tya
        bne same_page
        dec copy+2
        dec put+2
same_page
        dey
#end
        dec length
        bne next
#if long
        dec length+1
        bpl next
        inc length+1
#end
        cmp #<{first}           ; only the last token ends on such an address
        bne token
{finish}

advance
#if overlaps
        pha
        lda bits+1
        bne stream_page
        dec bits+2
stream_page
        dec bits+1
        pla
#else
        inc bits+1
        bne bits
        inc bits+2
#end
        dta $2C                 ; bit: skips the next instruction
byte
        lda #1
; Shifts bits into A until a 1 comes out of it. Needs the carry clear.
bits
        rol {stream}            ; a 1 follows each byte's bits, and marks their end
        beq advance
        rol @
        bcc bits
        rts
