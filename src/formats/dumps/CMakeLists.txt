sizelab_library(dumps USES sizelab_support ZLIB::ZLIB PkgConfig::LHASA)
