sizelab_library(codec USES sizelab_assembler sizelab_z80 sizelab_mos6502)
sizelab_embed(sizelab_codec numbersZ80 numbers_z80.asm)
sizelab_embed(sizelab_codec numbers6502 numbers_6502.asm)
