pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)
sizelab_library(support USES fmt::fmt PkgConfig::xxhash)
