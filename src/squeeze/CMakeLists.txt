sizelab_library(squeeze USES sizelab_pack sizelab_show)
