; SPDX-License-Identifier: 0BSD
; Picks the rotator's next frame every two frames. Each has a page for its right edge, and frame
; 7 - k is the mirror image of frame k, so that one's page serves as the left edge.
; Out: X and A, for raster.asm.

        lda #rotator_rows
        sta height
        lda clock
        lsr
        and #7
        ora #>rotator_edges
        tax
        eor #7
