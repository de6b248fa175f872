; SPDX-License-Identifier: 0BSD
; Dash's tune, with a player written to be read. None of these bytes are in the intro: the build
; records what this program writes to POKEY, and `sizelab music` turns that into streams.
;
; There are 16 rows of 16 frames, which makes a row an eighth note at 94 beats a minute. Every four
; rows hold one chord, and the intro plays these four pieces in an order of its own.

AUDF1   = $D200         ; channel 1's divider: the larger, the lower
AUDC1   = $D201         ; its timbre in the top three bits, and its volume in the low four
AUDF2   = $D202
AUDC2   = $D203
AUDCTL  = $D208
VCOUNT  = $D40B

NOISE   = $80
PURE    = $A0
BUZZ    = $C0

; A pure note is 31,669 Hz / (divider + 1). These are all within 7 cents; C5, F5 and G5 would not be.
F3 = 180
G3 = 161
A3 = 143
B3 = 127
C4 = 120
D4 = 107
E3 = 191
E4 = 95
F4 = 90
G4 = 80
A4 = 71
B4 = 63
D5 = 53
E5 = 47
A5 = 35
B5 = 31

; A buzzing note is 15 times lower than 63,337 Hz / (divider + 1), but only if divider + 1 is a
; multiple of neither 3 nor 5. These are within 9 cents.
E1 = 102
F1 = 96
G1 = 85
A1 = 76

row     = $80
frame   = $81           ; within the row
notes   = $82           ; points at the row

        org $2000

; A row names a drum and a bass note for channel 1, and four notes of four frames for channel 2.
ROW_SIZE = 7
pattern dta KICK,  A1,A3,  A3,E4,A4,E4
        dta BASS,  A1,A3,  E5,E4,A4,C4
        dta SNARE, A1,A3,  A3,E4,B4,E4
        dta HAT,   A1,A3,  A4,E4,C4,E4

        dta KICK,  F1,F3,  F3,C4,A4,C4
        dta BASS,  F1,F3,  E5,F4,A4,C4
        dta SNARE, F1,F3,  F3,C4,A5,F4
        dta HAT,   F1,F3,  E5,F4,C4,F4

        dta KICK,  G1,G3,  G3,D4,B4,D4
        dta BASS,  G1,G3,  D5,G4,B4,D4
        dta SNARE, G1,G3,  G3,D4,A4,D4
        dta HAT,   G1,G3,  B4,G4,D4,G4

        dta KICK,  E1,E3,  E3,B3,G4,B3
        dta BASS,  E1,E3,  B4,E4,G4,B3
        dta SNARE, E1,E3,  E3,B3,E5,G4
        dta HAT,   E1,E3,  B5,E5,B4,G4

; Each drum is a row's worth of channel 1: it strikes, then leaves the rest to the bass.
KICK    = 0
BASS    = 1
SNARE   = 2
HAT     = 3

; Its dividers, for eight frames each. LOW and HIGH stand for the row's two bass notes.
LOW     = 1
HIGH    = 2
pitches dta 252,LOW
        dta LOW,LOW
        dta 9,LOW
        dta 0,HIGH

; Its timbres and volumes, for two frames each. The kick's pitch drops as its timbre changes.
volumes dta PURE+15,PURE+12,BUZZ+12,BUZZ+5,BUZZ+11,BUZZ+9,BUZZ+7,BUZZ+3
        dta BUZZ+12,BUZZ+10,BUZZ+8,BUZZ+3,BUZZ+11,BUZZ+9,BUZZ+7,BUZZ+3
        dta NOISE+15,NOISE+11,NOISE+7,NOISE+4,BUZZ+11,BUZZ+9,BUZZ+7,BUZZ+3
        dta NOISE+6,NOISE+2,NOISE+1,NOISE+0,PURE+9,PURE+7,PURE+5,PURE+3

; Channel 2's volumes through any row, for two frames each. The first and third notes carry the tune.
accents dta PURE+9,PURE+7,PURE+5,PURE+3,PURE+9,PURE+7,PURE+5,PURE+3

start   lda #0
        sta AUDCTL
again   mwa #pattern notes
        mva #16 row
next    mva #0 frame
play    jsr play_drum_and_bass
        jsr play_arpeggio
        jsr wait_for_frame
        inc frame
        lda frame
        cmp #16
        bne play
        adw notes #ROW_SIZE
        dec row
        bne next
        jmp again

play_drum_and_bass
        ldy #0
        lda (notes),y
    :4  asl
        ora frame               ; the drum times 16, plus the frame
        lsr
        tax
        mva volumes,x AUDC1
        txa
    :2  lsr
        tax
        lda pitches,x
        cmp #LOW
        beq note
        cmp #HIGH
        bne drum
note    tay
        lda (notes),y
drum    sta AUDF1
        rts

play_arpeggio
        lda frame
        lsr
        tax
        mva accents,x AUDC2
        txa
        lsr
        add #3
        tay
        mva (notes),y AUDF2
        rts

wait_for_frame
        lda VCOUNT
        beq wait_for_frame
top     lda VCOUNT
        bne top
        rts

        run start
