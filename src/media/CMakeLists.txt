find_package(PNG REQUIRED)
pkg_check_modules(cgif REQUIRED IMPORTED_TARGET cgif)
pkg_check_modules(sndfile REQUIRED IMPORTED_TARGET sndfile)
sizelab_library(media USES sizelab_atari_os sizelab_machine PNG::PNG PkgConfig::cgif
                PkgConfig::sndfile)
