; SPDX-License-Identifier: 0BSD
; The documented ways in: the handlers' tables, the jump table and the processor's vectors.

; Open, close, get, put, status and special. Each address is one less, ready for an RTS.
.macro handler
        dta a(:1-1), a(:2-1), a(:3-1), a(:4-1), a(:5-1), a(:6-1)
        jmp os_return
        dta 0
.endm

        org $E400
stock_vectors
editor_handler
        handler os_editor_open, os_succeed, os_editor_get, os_editor_put, os_succeed, os_return
screen_handler
        handler os_screen_open, os_succeed, os_screen_get, os_screen_put, os_succeed, os_screen_draw
keyboard_handler
        handler os_succeed, os_succeed, os_keyboard_get, os_return, os_succeed, os_return
printer_handler
        handler os_absent, os_succeed, os_return, os_absent, os_absent, os_return
cassette_handler
        handler os_absent, os_succeed, os_absent, os_absent, os_succeed, os_return

os_diskiv       jmp init_disk
os_dskinv       jmp disk_command
os_ciov         jmp cio
os_siov         jmp sio
os_setvbv       jmp set_timer_or_vector
os_sysvbv       jmp os_vertical_blank
os_xitvbv       jmp os_leave_vertical_blank
os_sioinv       jmp init_sio
os_sendev       jmp prepare_to_send
os_intinv       jmp init_interrupts
os_cioinv       jmp init_cio
os_blkbdv       jmp os_memo_pad
os_warmsv       jmp warm_start
os_coldsv       jmp cold_start
os_rblokv       jmp os_absent           ; read a cassette block
os_csopiv       jmp os_absent           ; open the cassette
os_pupdiv       jmp os_memo_pad         ; the power-on display
os_slftsv       jmp os_memo_pad         ; the self-test
os_phentv       jmp add_device
stock_vectors_end

        org $F21E
os_succeed
        ldy #SUCCESS
        rts

; There are no printer and cassette drivers: both devices act as if unplugged.
os_absent
        ldy #ERROR_TIMEOUT
        rts

; As a handler routine, this leaves in Y the "unsupported" that CIO put there.
        org $E4C0
os_return
        rts

        org $FFFA
stock_processor_vectors
        dta a(os_nmi), a(os_reset), a(os_irq)
stock_processor_vectors_end = $10000
