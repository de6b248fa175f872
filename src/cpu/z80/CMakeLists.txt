sizelab_library(z80 USES sizelab_support)
