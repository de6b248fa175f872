sizelab_test(cpu USES sizelab_z80 sizelab_mos6502)
