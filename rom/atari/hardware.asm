; SPDX-License-Identifier: 0BSD
; The chips' registers and the cartridge header, under Atari's names.

CARTCS  = $BFFA         ; start address
CART    = $BFFC         ; zero in a cartridge
CARTFG  = $BFFD         ; bit 0: boot a disk too; bit 2: start the cartridge
CARTAD  = $BFFE         ; initialisation address

GTIA    = $D000
TRIG0   = $D010
TRIG3   = $D013         ; 1 while a cartridge is plugged in
COLPM0  = $D012
PAL     = $D014
PRIOR   = $D01B
CONSOL  = $D01F

POKEY   = $D200
POT0    = $D200
AUDC1   = $D201
AUDC2   = $D203
AUDF3   = $D204
AUDC3   = $D205
AUDF4   = $D206
AUDC4   = $D207
AUDCTL  = $D208
KBCODE  = $D209
SKRES   = $D20A
POTGO   = $D20B
SERIN   = $D20D
SEROUT  = $D20D
IRQEN   = $D20E
IRQST   = $D20E
SKCTL   = $D20F
SKSTAT  = $D20F

PORTA   = $D300
PORTB   = $D301
PACTL   = $D302
PBCTL   = $D303

ANTIC   = $D400
DMACTL  = $D400
CHACTL  = $D401
DLISTL  = $D402
CHBASE  = $D409
WSYNC   = $D40A
VCOUNT  = $D40B
PENH    = $D40C
PENV    = $D40D
NMIEN   = $D40E
NMIRES  = $D40F
NMIST   = $D40F

; Bits of IRQEN and IRQST.
IRQ_TIMER1      = $01
IRQ_TIMER2      = $02
IRQ_TIMER4      = $04
IRQ_SENT        = $08
IRQ_SEND_READY  = $10
IRQ_RECEIVED    = $20
IRQ_KEY         = $40
IRQ_BREAK       = $80
