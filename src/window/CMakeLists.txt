find_package(SDL2 REQUIRED)
sizelab_library(window USES sizelab_media sizelab_report SDL2::SDL2)
