; The tune is a list of steps for each register or period. A step holds a value, or plays again,
; transposed, whatever began at an earlier step; each register has a stack for these calls. Only the
; steps are unpacked, so a long tune takes little RAM. Interrupts may stay on.

music_stacks equ {stacks}       ; a page for each register
music_steps equ {steps}         ; 6 bytes each
#if adaptive
music_odds equ music_stacks
#end

music_init:
{set_up}
        ld hl,music_steps
music_unpack:
#if adaptive
        xor a
#end
        call music_number       ; what to add: odd numbers are negative
        srl d
        rr e
        sbc a,a
        ld b,a
        xor e
        ld e,a
        ld a,b
        xor d
        ld d,a
        call music_put
#if adaptive
        ld a,{context1}
#end
        call music_number       ; for how long
        call music_put
#if adaptive
        ld a,{context2}
#end
        call music_number       ; how many steps back
        ld a,d
        or e
        jr z,music_linked
        push hl
        ld b,6
music_back:
        sbc hl,de
        djnz music_back
        dec hl
        dec hl
        dec hl
        dec hl
        ex de,hl
        pop hl
music_linked:
        call music_put
        ld a,h
        cp {stacks_page}
        jr nz,music_unpack
        ret

music_put:
        ld (hl),e
        inc hl
        ld (hl),d
        inc hl
        ret

{number_routine}

; A call under way has its next step in HL (H is 0 to hold), its frames left, less one, in BC, and
; what it adds in DE.
music_play:
        ld (music_exit+1),sp
        ld ix,music_data
music_lane:
        ld l,(ix+0)
        ld h,(ix+1)
        ld sp,hl
#if lead_in
        ld a,l
        inc a
#else
        inc l
#end
        ld l,(ix+3)
        ld h,(ix+4)
        ld bc,{loop_left}
        ld de,0
        jr z,music_follow       ; an empty stack starts the loop
#if lead_in
        inc a
        jr nz,music_resume
        inc sp
        ld l,(ix+5)
        ld h,(ix+6)
        ld bc,{lead_in_left}
        jr music_follow
music_resume:
#end
        pop hl
        pop bc
        pop de

music_follow:
        ld a,h
        or a
        jr z,music_hold
        push de
        ld a,e
        add a,(hl)
        ld e,a
        inc hl
        ld a,d
        adc a,(hl)
        ld d,a
        inc hl
        push bc
        ld c,(hl)
        inc hl
        ld b,(hl)
        inc hl
        ex (sp),hl
        scf
        sbc hl,bc               ; what the caller has left after this step
        ex (sp),hl
        ld a,(hl)
        inc hl
        inc hl
        push hl
        dec hl
        ld h,(hl)
        ld l,a
        jr nc,music_follow
        pop af                  ; the caller ends within this step, and is not needed again
        ex (sp),hl
        add hl,bc
        inc hl
        ld b,h
        ld c,l
        pop hl
        pop af
        jr music_follow

music_hold:
        or b
        or c
        dec bc
        jr z,music_write
        push de
        push bc
        push hl
music_write:
        ld a,(ix+2)
        rra                     ; the carry marks a pair of registers
#if shape
        jr c,music_register
        bit 7,d                 ; writing the shape would restart the envelope
        jr nz,music_written
#end
music_register:
        ld bc,$FFFD
        out (c),a
        ld b,$BF
        out (c),e
        ld e,d
        inc a
        ccf
        jr nc,music_register
music_written:
        ld hl,0
        add hl,sp
        ld (ix+0),l
        ld de,{lane_size}
        add ix,de
        ld a,h
        cp {last_stack_page}
#if lead_in
        jp nz,music_lane
#else
        jr nz,music_lane
#end
music_exit:
        ld sp,0
        ret

; For each register: its stack pointer, twice its number, and its first steps.
music_data:
{lanes}
music_packed:
{packed}
