sizelab_library(cpu USES sizelab_support)
