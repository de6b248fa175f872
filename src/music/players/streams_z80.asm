; Each register reads a stream of values, with its own step and length:
{summary}
; Time counts down, so the streams read backwards. music_init need not be called.
#if order
; music_piece counts the pieces played, downwards: 255 during the first.
#end
#if mask
; music_mute silences the channels whose bits are set, and ignores its other bits: {mute_bits}.
#end

music_play:
#if order
        ld hl,0                 ; H counts pieces, and L's top bits their frames
music_piece equ $-1
        ld de,{tick_step}
        add hl,de
        ld (music_play+1),hl
        ld a,h
        or 256-{order_size}
        ld e,a
        ld a,l
        ld hl,music_streams
        push hl
        add hl,de
        or (hl)                 ; the piece fills the low bits, and the streams rotate it to the top
        pop hl
#else
        ld a,{first_tick}
music_tick equ $-1
#if wraps
        dec a
#else
        sub 1
        jr nc,music_counted
        ld a,{loop_frames}-1
music_counted:
#end
        ld (music_tick),a
        ld hl,music_streams
#end
        ld d,a
        ld e,{streams}
music_stream:
        ld bc,$00FD             ; OUTI makes this $FFFD
        outi
        ld b,(hl)
        inc hl
        ld a,d
music_shift:
        rrca                    ; slow time down to the stream's step
        djnz music_shift
        and (hl)                ; and wrap it at the stream's length
        inc hl
        add a,(hl)
        inc hl
        ld c,a
        adc a,(hl)
        inc hl
        sub c
        ld b,a
#if mask
        ld a,0
music_mute equ $-1
        and (hl)
        inc hl
        jr nz,music_value       ; with volume 0
#end
        ld a,(bc)
music_value:
        dec e
#if shape
        jr nz,music_write
        rlca                    ; writing the shape would restart the envelope
        ret c
        rrca
music_write:
#end
        ld bc,$BFFD
        out (c),a
        jr nz,music_stream
music_init:
        ret

music_data:
#if order
; Where each piece lies in the streams, from the last piece played to the first.
{order}
#end
; For each stream: its register, rotation, mask and values, and any bit that mutes it.
music_streams:
{stream_table}
music_values:
{values}
