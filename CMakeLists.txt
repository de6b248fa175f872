cmake_minimum_required(VERSION 3.25)
project(sizelab VERSION 0.1.0 LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_CXX_FLAGS_RELEASE "-O2")
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
option(CMAKE_UNITY_BUILD "Compile each folder in a few large pieces, which is much quicker" ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 12)
option(BUILD_TESTING "Build the tests and benchmarks" ON)

# The new warnings of a compiler later than GCC 12 should not stop anyone's build.
set(strict $<$<VERSION_LESS:$<CXX_COMPILER_VERSION>,13>:-Werror>)
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow ${strict} -Wno-missing-field-initializers)
# GCC takes a unity build's sources for headers, and GCC 12 sees overlaps in std::string's operator+.
add_compile_options("$<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage;-Wno-restrict>")

include(GNUInstallDirs)
include(cmake/Dependencies.cmake)
include(cmake/Targets.cmake)

# Each folder uses only those above it.
add_subdirectory(src/support)
add_subdirectory(src/cpu)
add_subdirectory(src/cpu/z80)
add_subdirectory(src/cpu/mos6502)

add_subdirectory(src/program)
add_subdirectory(src/formats/atari)
add_subdirectory(src/assembler)
add_subdirectory(rom/atari)

add_subdirectory(src/formats/spectrum)
add_subdirectory(src/formats/dumps)

add_subdirectory(src/machine)
add_subdirectory(src/machine/spectrum)
add_subdirectory(src/machine/atari)
add_subdirectory(src/launch)

add_subdirectory(src/media)
add_subdirectory(src/recording)
add_subdirectory(src/analysis)
add_subdirectory(src/show)
add_subdirectory(src/codec)
add_subdirectory(src/pack)
add_subdirectory(src/squeeze)
add_subdirectory(src/music)
add_subdirectory(src/data)
add_subdirectory(src/release)
include(cmake/InstallLibrary.cmake)

add_subdirectory(src/report)
add_subdirectory(src/window)
add_subdirectory(src/cli)
add_subdirectory(intros/dash)
include(cmake/InstallProgram.cmake)

if(BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(bench)
  add_subdirectory(fuzz)
endif()
