sizelab_library(analysis USES sizelab_launch)
