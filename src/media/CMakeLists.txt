sizelab_library(media USES sizelab_atari_os sizelab_machine PNG::PNG PkgConfig::cgif)
sizelab_defer(sizelab_media sndfile)
