; SPDX-License-Identifier: 0BSD
; Dash, a 1K intro for the Atari XL/XE: a re-creation from Marquee Design's write-up.
;
; Logos, a sunset over a rushing floor, the logos again, and a square that spins and bounces through
; the night. Nothing is packed. `make` fills the folder `generated`; CMakeLists.txt says from what.
;
; sizelab: limit 1024

WHOLE_SHOW = 1

        icl 'parts/names.asm'

; The order of the data matters. The sun starts a page, like the rotator's edges; the logos' display
; list lies at $98 in its page, like the floor's; and that page is $22, which DMACTL needs too.
        org $2200

; sizelab: part visuals 576
        icl 'generated/sun.asm'         ; one edge of a striped disc

; sizelab: part typography 200
        icl 'generated/logos.asm'

; Offsets into those, as the script wants them. DASH's holds the bit that mutes the arpeggio.
SAY_INTO = 0+1
SAY_DUSK = 32+1
SAY_DASH = 64+1

; sizelab: part visuals
        icl 'parts/tables.asm'

; sizelab: part typography
logo_list
        ert *<>$2298
    :14 dta $70                 ; eight blank scanlines each, and the palette's night as well
        dta $42,a(text),$02     ; two rows of hi-res text
        dta $41,<logo_list      ; wait for the next frame; the page is set then, so any byte will do

; sizelab: part progression 80
; A byte a scene. An odd one is a logo. An even one is the floor, and is added to the colours of
; the sun or the rotator. The top two bits mute the music's channels.
NO_DRUMS = $80                  ; and no bass
NO_ARPEGGIO = $40
script  dta SAY_DASH, SAY_INTO, SAY_DUSK+NO_DRUMS
        dta $00, $00, $0E, $1C                          ; the sun reddens as it sets
        dta SAY_DASH, SAY_INTO, SAY_DUSK+NO_DRUMS
        dta $00, $10, NO_DRUMS, NO_ARPEGGIO, $00        ; gold, pink, green, blue, gold
        dta SAY_DASH, SAY_DASH+NO_DRUMS
LAST_SCENE = *-script-1

; sizelab: part music 224
        icl 'generated/music.asm'

; --- Start here ---

; sizelab: part visuals
        icl 'generated/rotator.asm'     ; unpacks the edges, and leaves A = X = 0
        icl 'parts/floor.asm'
        icl 'parts/gradient.asm'

; The arch is a parabola from 33 up to 96 and down again. It shapes the ribbons and the bounce. Each
; entry is the one before plus X / 128, with X taken as signed; Y holds the whole part. The fraction
; should start at about a half, and the floor has left 130 in `ahead`.
fraction = ahead
        iny
curve   txa
        asl
        bcc rising
        dey
rising  adc fraction
        sta fraction
        bcc level
        iny
level   tya
        sta arch,x
        inx
        bne curve
        beq frame

        icl 'parts/divide.asm'

; --- Once a frame ---

; sizelab: part typography
        icl 'parts/logo.asm'

; sizelab: part music
play    jsr music_play

; sizelab: part progression
frame   lda VCOUNT
        bne frame
        lda #$22
        sta DMACTL
        sta DLISTH              ; the logos' list, unless the floor picks one of its own

        ldx scene
        inc clock
        bne direct
        cpx #LAST_SCENE         ; which lasts for ever
        beq direct
        inc scene
direct  lda script,x
        sta music_mute
        and #$7F
        tay
        lsr
        bcs logo

; sizelab: part visuals
        icl 'parts/flip.asm'

; sizelab: part progression
; The sun is just another shape for the raster loop, cut off at the horizon. Once none of it is
; left, the rotator takes its place.
        lda #66
        sbc dusk                ; and 1 more, as the carry is clear
        lsr
        beq bounce
        sta height              ; 32 rows at first
        ora #-HORIZON
        tay
        txa
        and #4*15
        bne sunset
        inc dusk                ; every 16 frames
        inc hue
sunset  lda #>sun
        tax                     ; its edges are alike
        bne shape

; sizelab: part visuals
bounce  lda arch,x              ; it lands every 64 frames, with the snare
        eor #$FF
        lsr
        adc #-122
        tay
        icl 'parts/spin.asm'
        icl 'parts/raster.asm'
        jmp play

        run rotator_unpack
