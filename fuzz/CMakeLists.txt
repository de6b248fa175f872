# Every build compiles the targets, so they cannot rot. Only `make fuzz` links them with libFuzzer.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(fuzz_targets OBJECT ${sources})
target_link_libraries(fuzz_targets PUBLIC sizelab_data sizelab_music sizelab_release)
target_compile_options(fuzz_targets PRIVATE -O1)

add_executable(fuzzer EXCLUDE_FROM_ALL)
target_link_libraries(fuzzer PRIVATE fuzz_targets)
target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
