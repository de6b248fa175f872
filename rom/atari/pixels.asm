; SPDX-License-Identifier: 0BSD
; Reading and writing the pixel at the cursor, in any mode. Nothing here checks the range, and
; SAVMSC and DINDEX are read afresh on each call, as programs change them between calls.

; Out: A = the pixel's value or the character's screen code; X = the mode; V clear.
        org $F18F
.proc os_read_pixel
        jsr os_cursor_address
        jmp read_at_address
.endp

; Plots the colour or character ATACHR. Out: X = the mode, Y = 0, C set, V clear.
        org $F1D8
os_plot lda ATACHR
; The same, in the colour A.
os_plot_colour
        sta TMPCHR
        jsr os_cursor_address

; Puts the colour TMPCHR into the cursor's pixel. In: ADRESS; X = the mode.
.proc paint
        lda mode_colours,x
        beq character
        lda COLCRS
        and mode_last_pixel,x
        ora mode_pixels,x
        tay
        mva pixel_masks,y BITMSK
        lda TMPCHR
        and mode_last_colour,x
        ora mode_colours,x
        tay
        lda solid_bytes,y
        ldy #0
        eor (ADRESS),y
        and BITMSK
        eor (ADRESS),y
store   sta (ADRESS),y
        sec
        rts
character
        lda TMPCHR
        jsr to_screen_code
        ldy #0
        beq store
.endp

; Out: ADRESS less A. X and Y are kept.
        org $F57A
.proc os_subtract_from_address
        eor #$FF
        sec
        adc ADRESS
        sta ADRESS
        lda ADRESS+1
        sbc #0
        sta ADRESS+1
        rts
.endp

; Out: ADRESS = the byte that holds the cursor's pixel; X = the mode; V clear.
        org $F5AC
.proc os_cursor_address
        ldx DINDEX
        lda COLCRS
        ldy mode_pixels,x
        cpy #4
        beq quarter
        bcs eighth
        dey
        beq column
        bne half
eighth  ldy COLCRS+1
        cpy #1
        ror
quarter lsr
half    lsr
column  clc
        adc SAVMSC
        sta ADRESS
        lda SAVMSC+1
        adc #0
        sta ADRESS+1

        ldy ROWCRS
        lda mode_row_bytes,x
        cmp #40
        bne narrow
        clc
        lda times_40_low,y
        adc ADRESS
        sta ADRESS
        lda times_40_high,y
high    adc ADRESS+1
        sta ADRESS+1
        clv
        rts

narrow  cmp #20
        mva times_40_high,y SHFAMT
        lda times_40_low,y
        bcs twenty
        lsr SHFAMT
        ror
twenty  lsr SHFAMT
        ror                     ; shifts out a zero, so the carry is clear
        adc ADRESS
        sta ADRESS
        lda SHFAMT
        jmp high
.endp

; In: ADRESS; X = the mode. Out: A and its flags = the cursor's pixel.
.proc read_at_address
        lda COLCRS
        and mode_last_pixel,x
        ora mode_pixels,x
        tay
        mva pixel_masks,y BITMSK
        ldy #0
        and (ADRESS),y
shift   lsr BITMSK
        bcs done
        lsr
        bcc shift
done    ora #0
        rts
.endp

; ATASCII and the screen order the font's four quarters differently. Both routines keep X.
.proc to_screen_code
        jsr quarter_of
        eor changes,y
        rts
changes dta $40, $20, $60, $00
.endp

.proc to_atascii
        jsr quarter_of
        eor changes,y
        rts
changes dta $20, $60, $40, $00
.endp

; Out: Y = bits 5 and 6 of A, which is kept.
.proc quarter_of
        pha
        :4 rol
        and #3
        tay
        pla
        rts
.endp

; Indexed by the pixels in a byte plus the pixel's place.
pixel_masks = *-1
        dta $FF
        dta $F0, $0F
        dta $C0, $30, $0C, $03
        dta $80, $40, $20, $10, $08, $04, $02, $01

; A byte of one colour, indexed by the mode's number of colours plus the colour.
solid_bytes = *-2
        dta $00, $FF
        dta $00, $55, $AA, $FF
        :8 dta 0
        :16 dta #*$11

; Out: ADRESS = SAVMSC; A = its high byte.
        org $F9A6
os_screen_address
        mwa SAVMSC ADRESS
        rts

        org $FD00
times_40_low
        :256 dta l(#*40)
times_40_high
        :256 dta h(#*40)
