; SPDX-License-Identifier: 0BSD
; Central input and output: eight control blocks, each open on a device named by a letter.

; Offsets into a handler's table.
HANDLER_OPEN    = 0
HANDLER_CLOSE   = 2
HANDLER_GET     = 4
HANDLER_PUT     = 6
HANDLER_STATUS  = 8
HANDLER_SPECIAL = 10

LAST_DEVICE     = 33            ; its offset into HATABS

; Prints up to an EOL through block 0. In: X = the text's low byte, Y = its high byte.
        org $C642
os_print_line
        stx ICBAL
        sty ICBAL+1
        ldx #0
        stx ICBLL+1
        mva #$FF ICBLL
        mva #COMMAND_PUT_RECORD ICCOM
        jmp os_ciov

        org $C700
.proc init_cio
        ldx #$70
block   mva #$FF ICHID,x
        mva #<[os_not_open-1] ICPTL,x
        mva #>[os_not_open-1] ICPTL+1,x
        txa
        sec
        sbc #$10
        tax
        bpl block
        rts
.endp

os_not_open
        ldy #ERROR_NOT_OPEN
        rts

; In: X = the block's number times 16; A = the byte to put if the buffer's length is 0.
; Out: Y = the status, with N set for an error; A = the last byte moved; X kept.
.proc cio
        sta CIOCHR
        stx ICIDNO
        ldy #ERROR_BAD_BLOCK
        txa
        and #$8F
        bne done

        tay
fetch   mva ICHID,x ICHIDZ,y
        inx
        iny
        cpy #12
        bne fetch

        jsr run_command
        sty ICSTAZ

        ldx ICIDNO
        mva ICBAL,x ICBALZ      ; the caller gets its buffer's address back unchanged
        mva ICBAL+1,x ICBALZ+1
        ldy #0
store   mva ICHIDZ,y ICHID,x
        inx
        iny
        cpy #12
        bne store
        ldy ICSTAZ

done    ldx ICIDNO
        lda CIOCHR
        clv
        cpy #0
        rts
.endp

; This and the commands below return the status in Y.
.proc run_command
        ldy #ERROR_BAD_COMMAND
        lda ICCOMZ
        cmp #COMMAND_OPEN
        bcc done
        beq open_block
        cmp #COMMAND_CLOSE
        beq close_block
        bcs ask_device

        ldy #ERROR_NOT_OPEN
        bit ICHIDZ
        bmi done
        and #$0C                ; 4 for the get commands and 8 for the put ones, as in ICAX1
        cmp #8
        and ICAX1Z
        beq forbidden
        bcs put
        jmp get_bytes
put     jmp put_bytes

forbidden
        ldy #ERROR_WRITE_ONLY
        bcc done
        ldy #ERROR_READ_ONLY
done    rts
.endp

.proc open_block
        ldy #ERROR_ALREADY_OPEN
        bit ICHIDZ
        bpl done
        jsr find_device
        bcs done
        ldy #HANDLER_PUT
        jsr find_routine
        sta ICPTLZ+1
        stx ICPTLZ
        ldy #HANDLER_OPEN
        jmp call_handler
done    rts
.endp

.proc close_block
        ldy #SUCCESS
        bit ICHIDZ
        bmi closed
        ldy #HANDLER_CLOSE
        jsr call_handler
closed  mva #$FF ICHIDZ
        mwa #os_not_open-1 ICPTLZ
        rts
.endp

; Status and special commands work on a closed block too, which then names the device.
.proc ask_device
        lda ICHIDZ
        pha
        bpl known
        jsr find_device
        bcs done
known   ldy #HANDLER_STATUS
        lda ICCOMZ
        cmp #COMMAND_STATUS
        beq call
        ldy #HANDLER_SPECIAL
call    jsr call_handler
done    pla
        sta ICHIDZ
        rts
.endp

; Looks up the name in the buffer, such as "D2:". Later entries of HATABS hide earlier ones.
; Out: ICHIDZ and ICDNOZ, or C set and the error in Y.
.proc find_device
        ldy #0
        lda (ICBALZ),y
        beq unknown
        jsr find_letter
        bcs unknown
        stx ICHIDZ
        iny
        lda (ICBALZ),y
        sec
        sbc #'1'
        cmp #9
        bcc unit
        lda #0
        clc
unit    adc #1
        sta ICDNOZ
        rts
unknown ldy #ERROR_NO_DEVICE
        sec
        rts
.endp

; In: A = a letter. Out: X = its offset into HATABS, or C set. A and Y are kept.
.proc find_letter
        ldx #LAST_DEVICE-3
entry   cmp HATABS,x
        beq found
        :3 dex
        bpl entry
        sec
        rts
found   clc
        rts
.endp

; In: X = a letter; A and Y = the high and low bytes of its handler's table.
; Out: C clear if it was added; else N set if HATABS is full, or X = the offset of the letter's
; present table address.
.proc add_device
        pha
        txa
        jsr find_letter
        bcs search
        pla
        inx
        sec
        rts
search  pha
        ldx #-3&$FF
next    :3 inx
        cpx #LAST_DEVICE
        beq full
        lda HATABS,x
        bne next
        pla
        sta HATABS,x
        pla
        sta HATABS+2,x
        tya
        sta HATABS+1,x
        clc
        rts
full    pla
        pla
        ldy #$FF
        rts
.endp

; In: Y = an offset into the handler's table. Out: A and X = the high and low bytes found there.
.proc find_routine
        ldx ICHIDZ
        mva HATABS+1,x ICSPRZ
        mva HATABS+2,x ICSPRZ+1
        lda (ICSPRZ),y
        tax
        iny
        lda (ICSPRZ),y
        rts
.endp

; In: Y = an offset into the handler's table. Out: A and Y from the handler; C set for an error.
.proc call_handler
        jsr enter
        cpy #$80
        rts
enter   jsr find_routine
        pha
        txa
        pha
        lda CIOCHR
        ldx ICIDNO
        ldy #ERROR_UNSUPPORTED
        rts
.endp

.proc get_bytes
        lda ICBLLZ
        ora ICBLLZ+1
        beq get_byte
next    jsr get_byte
        bcs count_moved
        ldx #0
        sta (ICBALZ,x)
        jsr step_buffer
        bcs count_moved
        bne next
        lda ICCOMZ
        and #2
        bne count_moved

discard jsr get_byte            ; the record is longer than the buffer
        bcs count_moved
        cmp #EOL
        bne discard
        decrement ICBALZ
        ldx #0
        mva #EOL (ICBALZ,x)
        ldy #ERROR_TRUNCATED
        bne count_moved

get_byte
        ldy #HANDLER_GET
        jsr call_handler
        sta CIOCHR
        rts
.endp

.proc put_bytes
        lda ICBLLZ
        ora ICBLLZ+1
        beq put_byte
next    ldx #0
        mva (ICBALZ,x) CIOCHR
        jsr put_byte
        bcs count_moved
        jsr step_buffer
        bcs count_moved
        bne next
        lda ICCOMZ
        and #2
        bne count_moved
        mva #EOL CIOCHR         ; a record always ends with one
        jsr put_byte
        jmp count_moved

put_byte
        ldy #HANDLER_PUT
        jmp call_handler
.endp

; Turns the count of bytes left into the count of bytes moved.
.proc count_moved
        ldx ICIDNO
        sec
        lda ICBLL,x
        sbc ICBLLZ
        sta ICBLLZ
        lda ICBLL+1,x
        sbc ICBLLZ+1
        sta ICBLLZ+1
        rts
.endp

; Out: C set if CIOCHR ended a record, else Z set if the buffer is used up. Y is kept.
.proc step_buffer
        inw ICBALZ
        decrement ICBLLZ
        lda ICCOMZ
        and #2                  ; set in the commands that ignore records
        bne more
        lda CIOCHR
        cmp #EOL
        beq done
more    clc
        lda ICBLLZ
        ora ICBLLZ+1
done    rts
.endp
