; SPDX-License-Identifier: 0BSD
; The raster loop's tables.

; A player's bits for a width of 0, 4, 8... 32 pixels. The first is the zero before this file.
patterns = *-1
        dta $80,$C0,$E0,$F0,$F8,$FC,$FE,$FF

; From gold through pink and purple to blue. Sun, sky, floor and rotator all take their colours from
; here. It runs on into the night, which is whatever follows this file: bytes of $70, dark blue.
palette dta $1E,$1E,$1C,$2C,$2A,$3A,$38,$48,$46,$56,$56,$54,$64,$62,$62,$72
