sizelab_library(squeeze USES sizelab_show)
