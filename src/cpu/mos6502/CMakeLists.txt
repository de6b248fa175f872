sizelab_library(mos6502 USES sizelab_cpu)
