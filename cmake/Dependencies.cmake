# What the library links with. This file is installed too, for the projects that use the library.
find_package(fmt REQUIRED)
find_package(PNG REQUIRED)
find_package(TBB REQUIRED)
find_package(ZLIB REQUIRED)

find_package(PkgConfig REQUIRED)
pkg_check_modules(cgif REQUIRED IMPORTED_TARGET cgif)
pkg_check_modules(LHASA REQUIRED IMPORTED_TARGET liblhasa)
pkg_check_modules(MUPARSER REQUIRED IMPORTED_TARGET muparser)
pkg_check_modules(toml REQUIRED IMPORTED_TARGET tomlplusplus)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)
