; The tune is a list of steps for each register. A step holds a value, or plays again, transposed,
; whatever began at an earlier step; each register has a stack for these calls. Only the steps are
; unpacked, so a long tune takes little RAM.

music_stacks equ {stacks}       ; a page for each register
music_page equ {stacks_page}
music_steps equ {steps}         ; 5 bytes each
#if adaptive
music_odds equ music_stacks
#end

music_free equ {zero_page}      ; where to push
music_link equ music_free+2     ; the call under way: its next step, or high byte 0 to hold;
music_value equ music_free+4    ; what it adds;
music_result equ music_free+5   ; and its frames left, less one
music_step equ music_free+7     ; the same for the step just read
music_coder equ music_step

music_init
{set_up}
        lda #<music_steps
        sta music_free
        lda #>music_steps
        sta music_free+1
music_unpack
#if adaptive
        ldy #{context0}
#end
        jsr music_number        ; how many steps back
        ora music_result+1
        beq music_linked
        ldy music_free
        lda music_free+1
        ldx #5
music_back
        pha
        tya
        sec
        sbc music_result
        tay
        pla
        sbc music_result+1
        dex
        bne music_back
        sty music_link
music_linked
        sta music_link+1
#if adaptive
        ldy #{context1}
#end
        jsr music_number        ; what to add: odd numbers are negative
        lsr @
        bcc music_signed
        eor #$FF
music_signed
        sta music_value
#if adaptive
        ldy #{context2}
#end
        jsr music_number        ; for how long
        ldy #0
        jsr music_push
        lda music_free+1
        cmp #{stacks_page}
        bne music_unpack        ; then on to the RTS below

music_push
        ldx #$FB
music_push_byte
        lda music_link+5,x
        sta (music_free),y
        inc music_free
        bne music_pushed
        inc music_free+1
music_pushed
        inx
        bne music_push_byte
        rts

{number_routine}

music_play
        ldx #music_page+{lanes}-1
music_lane
        stx music_free+1
        ldy #0
        lda music_tops-music_page,x
        sta music_free
#if lead_in
        lsr @                   ; an empty stack starts the loop, and 1 the lead-in
        bne music_resume
        sta music_free
        sta music_value
        lda #<{loop_left}
        ldy #>{loop_left}
        bcc music_start
        txa
        adc #{lanes}-1
        tax
        lda #<{lead_in_left}
        ldy #>{lead_in_left}
music_start
        sta music_result
        sty music_result+1
        ldy #0
#else
        bne music_resume
        sta music_value         ; an empty stack starts the tune
        lda #<{loop_left}
        sta music_result
        lda #>{loop_left}
        sta music_result+1
#end
        lda music_starts_low-music_page,x
        sta music_link
        lda music_starts_high-music_page,x
        sta music_link+1
        bne music_follow        ; always
music_resume
        ldx #4
music_pop
        dec music_free
        lda (music_free),y
        sta music_link,x
        dex
        bpl music_pop

music_follow
        lda music_link+1
        beq music_hold
        ldx #$FB
music_read_step
        lda (music_link),y
        sta music_step+5,x
        inc music_link
        bne music_read_on
        inc music_link+1
music_read_on
        inx
        bne music_read_step
        clc
        lda music_step+2
        adc music_value
        sta music_step+2
        clc
        lda music_result
        sbc music_step+3
        tax
        lda music_result+1
        sbc music_step+4
        bcc music_last          ; the caller ends within this step, and is not needed again
        stx music_result
        sta music_result+1
        jsr music_push
        ldx #4
        dta $2C                 ; BIT skips the next instruction
music_last
        ldx #2
music_enter
        lda music_step,x
        sta music_link,x
        dex
        bpl music_enter
        bmi music_follow

music_hold
        lda music_result
        bne music_count
#if long
        lda music_result+1
        beq music_write
        dec music_result+1
#else
        dec music_result+1
        bmi music_write
#end
music_count
        dec music_result
        jsr music_push
music_write
        ldx music_free+1
        lda music_free
        sta music_tops-music_page,x
        ldy music_registers-music_page,x
        lda music_value
        sta $D200,y
        dex
        cpx #music_page
        bcc music_done
        jmp music_lane
music_done
        rts

music_data
music_registers
{registers}
music_tops
{tops}
music_starts_low
{starts_low}
music_starts_high
{starts_high}
music_packed
{packed}
