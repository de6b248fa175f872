pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)
sizelab_library(recording USES sizelab_dumps sizelab_media PkgConfig::xxhash)
