find_package(ZLIB REQUIRED)
pkg_check_modules(LHASA REQUIRED IMPORTED_TARGET liblhasa)
sizelab_library(dumps USES sizelab_support ZLIB::ZLIB PkgConfig::LHASA)
