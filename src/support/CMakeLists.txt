sizelab_library(support USES fmt::fmt PkgConfig::xxhash)
