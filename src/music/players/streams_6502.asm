; Each register reads a stream of values, with its own step and length:
{summary}
; Time counts down, so the streams read backwards. music_init need not be called.
;
; music_tick counts down the frames of {tick_span}.
#if order
; music_piece counts the pieces played: 1 during the first.
#end
#if mask
; music_mute silences the channels whose bits are set, and ignores its other bits: {mute_bits}.
#end
#if zero_page

; These must be 0 at the start, and can be anywhere in page zero.
music_tick equ {tick_address}
#if order
music_piece equ {piece_address}
#end
#if mask
music_mute equ {mute_address}
#end
#end

music_play
#if long
        lda music_tick
        bne music_count
        lda #{loop_frames}
        sta music_tick
music_count
#end
        dec music_tick
#if reloads
        bpl music_counted
        lda #{loop_frames}-1
        sta music_tick
#if order
        inc music_piece
#end
music_counted
#end
        ldx #{streams}-1
music_stream
#if order
#if zero_page
        lda music_piece
#else
        lda #0
music_piece equ *-1
#end
        and #{order_size}-1
        tay
#end
#if zero_page
        lda music_tick
#else
        lda #{first_tick}
music_tick equ *-1
#end
#if order
        ora music_order,y
#end
        ldy music_shifts,x
#if all_slow
music_shift
        lsr @                   ; slow time down to the stream's step
        dey
        bne music_shift
#else
        asl @
music_shift
        ror @                   ; slow time down to the stream's step
        dey
        bpl music_shift
#end
        and music_masks,x       ; and wrap it at the stream's length
#if far
        tay
        lda music_low,x
        sta music_fetch+1
        lda music_high,x
        sta music_fetch+2
#else
#if aligned
        ora music_offsets,x
#else
        clc
        adc music_offsets,x
#end
        tay
#end
#if mask
#if zero_page
        lda music_mute
#else
        lda #0
music_mute equ *-1
#end
        and music_mute_bits,x
        bne music_write         ; with volume 0
#end
music_fetch
        lda music_values,y
music_write
#if scattered
        ldy music_registers,x
        sta $D200,y
#else
        sta {first_register},x
#end
        dex
        bpl music_stream
music_init
#if sets_audctl
        lda #{audctl}
        sta $D208
#end
        rts

music_data
#if order
; Where each piece lies in the streams, starting with the last piece played.
music_order
{order}
#end
music_shifts
{shifts}
music_masks
{masks}
#if far
music_low
        dta l({addresses})
music_high
        dta h({addresses})
#else
music_offsets
{offsets}
#end
#if mask
music_mute_bits
{mute_table}
#end
#if scattered
music_registers
{registers}
#end
music_values
{values}
