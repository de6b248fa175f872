sizelab_library(window USES sizelab_media sizelab_report)
sizelab_defer(sizelab_window sdl2)
