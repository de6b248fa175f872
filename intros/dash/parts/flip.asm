; SPDX-License-Identifier: 0BSD
; Shows the floor's next picture every four frames. The display lists are at $2F98, $3F98, $4F98
; and $5F98, so one byte flips between them and nothing is copied.
; Out: X = 4 * clock, and the carry is clear.

        lda clock
        asl
        asl
        tax
        and #$30
        clc
        adc #$2F
        sta DLISTH
