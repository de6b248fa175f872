; SPDX-License-Identifier: 0BSD
; Names for the machine's registers and for the intro's memory. This file makes no bytes.

ROWCRS  = $54           ; where the OS plots
COLCRS  = $55
RAMTOP  = $6A           ; the OS puts a new screen just below this page
SDMCTL  = $022F         ; the OS copies this to DMACTL once a frame

HPOSP0  = $D000         ; where a player starts; 128 is the middle of the screen
HPOSP1  = $D001
HPOSP2  = $D002
SIZEP0  = $D008         ; with the low two bits set, each of a player's 8 bits is 4 pixels wide
SIZEM   = $D00C
GRAFP0  = $D00D         ; those bits, which repeat down the screen until they are changed
GRAFP1  = $D00E
GRAFP2  = $D00F
COLPM0  = $D012         ; a colour is its hue times 16, plus its brightness; bit 0 does not count
COLPM1  = $D013
COLPM2  = $D014
COLPF0  = $D016         ; pixel 1 of mode 7
COLPF1  = $D017         ; pixel 2; in text, the brightness of the letters
COLPF2  = $D018         ; pixel 3; in text, the paper
COLBK   = $D01A         ; pixel 0 and the border
PRIOR   = $D01B         ; 1 puts the players in front

DMACTL  = $D400         ; $22 switches the display on
DLISTH  = $D403         ; the display list's page
WSYNC   = $D40A         ; a write halts the processor until the scanline ends
VCOUNT  = $D40B         ; half the scanline's number: it counts mode 7's rows
HORIZON = 64            ; VCOUNT's value there

; Calls into the middle of the ROM are much shorter than the official ones.
open_mode = $EF9C       ; in: A = the mode; out: A = 0
plot      = $F1DB       ; in: A = the colour, of which only the low two bits count here

; All of $80-$FF is cleared at the start, so these begin as 0. The music has $80-$82.
z       = $83           ; rows below the horizon
step    = $84           ; which of the floor's pictures is being drawn
ahead   = $85
left    = $86           ; points at the shape's left edge; only the page ever changes
right   = $88           ; and at its right edge
height  = $8A           ; the shape's rows
dusk    = $8B           ; runs from 0 to 64 as the sun sets
clock   = $8C           ; counts frames
scene   = $8D           ; counts 256 frames, which are two bars of the music
hue     = ROWCRS        ; of the ribbons: the floor leaves $30 here, and it grows with dusk
text    = $A0           ; the logos' screen: two rows of 40 characters

; The floor takes $2F98-$6FFF, and the rotator's edges start at $7800.
arch     = $7000        ; 256 bytes
gradient = $7140        ; 256 bytes, placed so that the raster loop's reads do not cross a page
