; SPDX-License-Identifier: 0BSD
; The sixteen screen modes, as tables indexed by mode, and opening one.

mode_antic              = $FC20
mode_columns_low        = mode_antic+$10
mode_columns_high       = mode_antic+$20
mode_rows               = mode_antic+$30
mode_rows_above_window  = mode_antic+$40        ; 0 if it cannot have a text window
mode_row_bytes          = mode_antic+$50
mode_pixels             = mode_antic+$60        ; in a byte
mode_last_pixel         = mode_antic+$70
mode_colours            = mode_antic+$80        ; 0 in the text modes
mode_last_colour        = mode_antic+$90
mode_size_low           = mode_antic+$A0        ; from the screen's start to RAMTOP
mode_size_high          = mode_antic+$B0
mode_prior              = mode_antic+$C0

.macro entry
        org :1
        dta l(:2)
.endm

.macro mode
        entry mode_antic+:1, :2
        entry mode_columns_low+:1, :3
        entry mode_columns_high+:1, :3/256
        entry mode_rows+:1, :4
        entry mode_rows_above_window+:1, :5
        entry mode_row_bytes+:1, :3*:6/8
        entry mode_pixels+:1, 8/:6
        entry mode_last_pixel+:1, 8/:6-1
        entry mode_colours+:1, [1<<:6]
        entry mode_last_colour+:1, [1<<:6]-1
        entry mode_size_low+:1, :7
        entry mode_size_high+:1, :7/256
        entry mode_prior+:1, :8
.endm

;               ANTIC  columns  rows  above window  bits  size   PRIOR
        mode 0,  $2,    40,      24,   0,            8,   $03C0, $00
        mode 1,  $6,    20,      24,   20,           8,   $0280, $00
        mode 2,  $7,    20,      12,   10,           8,   $0190, $00
        mode 3,  $8,    40,      24,   20,           2,   $0190, $00
        mode 4,  $9,    80,      48,   40,           1,   $0280, $00
        mode 5,  $A,    80,      48,   40,           2,   $0460, $00
        mode 6,  $B,    160,     96,   80,           1,   $0820, $00
        mode 7,  $D,    160,     96,   80,           2,   $0FA0, $00
        mode 8,  $F,    320,     192,  160,          1,   $1EB0, $00
        mode 9,  $F,    80,      192,  0,            4,   $1EB0, $40
        mode 10, $F,    80,      192,  0,            4,   $1EB0, $80
        mode 11, $F,    80,      192,  0,            4,   $1EB0, $C0
        mode 12, $4,    40,      24,   20,           8,   $0460, $00
        mode 13, $5,    40,      12,   10,           8,   $0280, $00
        mode 14, $C,    160,     192,  160,          1,   $0FA0, $00
        mode 15, $E,    160,     192,  160,          2,   $1EB0, $00

WANT_WINDOW     = $10           ; bits of ICAX1
KEEP_SCREEN     = $20

BLANK_8         = $70           ; display list instructions
LOAD_ADDRESS    = $40
JUMP_AND_WAIT   = $41

WINDOW_ROWS     = 4

        org $EF8E
os_screen_open
        lda ICAX2Z
os_open_mode_alias
        jmp os_open_mode

        org $EF94
os_editor_open
        lda #0
        jmp os_open_mode

; Opens a screen just below RAMTOP, with the stock colours and font. It never waits, so a vertical
; blank handler may call it, and it leaves $7C and up alone.
; In: A = the mode in its low four bits; ICAX1Z. Out: A = 0, X = the mode, Y = 1, C set, V clear.
        org $EF9C
.proc os_open_mode
        and #$0F
        tax
        jsr place_screen
        bcs fits
        ldy #ERROR_NO_ROOM
        rts

fits    stx DINDEX
        jsr write_display_list
        jsr reset_display

        txa
        beq clear
        lda ICAX1Z
        and #KEEP_SCREEN
        bne kept
clear   jsr os_clear_screen
kept    jsr home_cursor
        jsr reset_editor

        ldx DINDEX
        lda #0
        sec
        clv
        ldy #SUCCESS
        rts
.endp

; In: X = the mode, which is kept.
; Out: MLTTMP = the screen; SAVADR = its display list; HOLD1 = its rows; C clear if it does not fit.
.proc place_screen
        sec
        lda #0
        sbc mode_size_low,x
        sta MLTTMP
        lda RAMTOP
        sbc mode_size_high,x
        sta MLTTMP+1
        sta SAVADR+1

        ldy #8+6                ; the list's bytes besides one for each of those rows
        lda ICAX1Z
        and #WANT_WINDOW
        beq whole
        lda mode_rows_above_window,x
        bne rows
whole   ldy #8
        lda mode_rows,x
rows    sta HOLD1
        lda mode_size_high,x
        cmp #$10
        tya
        bcc length
        adc #2-1                ; more than 4K needs a second address
length  adc HOLD1

        ; The list ends where the screen starts. A large screen's ends with the page before, as
        ; ANTIC cannot follow a list across a 1K boundary.
        sta SAVADR
        lda MLTTMP
        ldy mode_size_high,x
        cpy #$0F
        bcc below
        lda #0
        dec SAVADR+1
below   sec
        sbc SAVADR
        sta SAVADR
        cmp APPMHI
        lda SAVADR+1
        sbc APPMHI+1
        rts
.endp

; In: what place_screen leaves. Keeps X.
.proc write_display_list
        mwa MLTTMP SAVMSC
        ldy #0
        lda #BLANK_8
        :3 jsr emit
        lda mode_antic,x
        jsr emit_address

        lda HOLD1
        pha
row     dec HOLD1
        beq window
        lda mode_antic,x
        cpy #6+93               ; after 94 rows, a large screen reaches a 4K boundary
        bne plain
        cmp #$0E
        bcc plain
        adw MLTTMP #94*40
        lda mode_antic,x
        jsr emit_address
        bne row
plain   jsr emit
        bne row

window  mva #24 BOTSCR
        mva #<[-WINDOW_ROWS*40] TXTMSC
        sta MLTTMP
        lda RAMTOP
        sec
        sbc #1
        sta TXTMSC+1
        sta MLTTMP+1
        pla
        cmp mode_rows,x
        beq finish
        mva #WINDOW_ROWS BOTSCR
        lda #2
        jsr emit_address
        lda #2
        :3 jsr emit

finish  mwa SAVADR MLTTMP
        lda #JUMP_AND_WAIT
emit_address
        ora #LOAD_ADDRESS
        jsr emit
        lda MLTTMP
        jsr emit
        lda MLTTMP+1
emit    sta (SAVADR),y
        iny
        rts
.endp

; Shows the display list at SAVADR in mode X, which is kept.
.proc reset_display
        mwa SAVADR SDLSTL
        sbw SAVADR #1 MEMTOP
        lda GPRIOR
        and #$3F
        ora mode_prior,x
        sta GPRIOR
        lda SDMCTL
        and #$DC
        ora #$22
        sta SDMCTL
        mva #>stock_font CHBAS
        mva #2 CHACT
        mva #$40 NMIEN
        lda POKMSK
        ora #IRQ_KEY|IRQ_BREAK
        sta POKMSK
        sta IRQEN

        ldy #4
colour  mva colours,y COLOR0,y
        dey
        bpl colour
        cpx #11                 ; there the background gives every hue its brightness
        bne done
        mva #$06 COLOR4
done    rts

colours dta $28, $CA, $94, $46, $00
.endp
