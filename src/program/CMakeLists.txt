sizelab_library(program USES sizelab_support)
