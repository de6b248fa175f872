sizelab_library(dumps USES sizelab_support)
