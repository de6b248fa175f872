; SPDX-License-Identifier: 0BSD
; An operating system for the Atari XL/XE, written from documented behaviour.
;
; Programs call into the middle of the original ROM, so many routines here have fixed addresses and
; each file places its own with `org`. build_image.cpp lays the pieces into one 16K image, refuses
; overlaps, adds the fonts and fills the gaps. It reads two kinds of label:
;
;   os_NAME                      an address that programs may call
;   stock_NAME, stock_NAME_end   data that programs may read, as it means what the original's does

        icl 'hardware.asm'
        icl 'variables.asm'

; Takes one from the word at :1, using A.
.macro decrement
        lda :1
        bne low
        dec :1+1
low     dec :1
.endm

        icl 'vectors.asm'
        icl 'reset.asm'
        icl 'interrupts.asm'
        icl 'vertical_blank.asm'

        icl 'cio.asm'
        icl 'sio.asm'
        icl 'disk.asm'
        icl 'keyboard.asm'

        icl 'modes.asm'
        icl 'screen.asm'
        icl 'pixels.asm'
        icl 'line.asm'
        icl 'editor.asm'
        icl 'text_rows.asm'

        icl 'float_arithmetic.asm'
        icl 'float_conversions.asm'
        icl 'float_functions.asm'

stock_international_font = $CC00
stock_international_font_end = $D000
stock_font = $E000
stock_font_end = $E400
