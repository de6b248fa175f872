find_package(CLI11 REQUIRED)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(sizelab ${sources})
target_link_libraries(sizelab PRIVATE sizelab_atari_os sizelab_data sizelab_recording sizelab_report sizelab_window
                                      CLI11::CLI11)
set_target_properties(sizelab PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
# Nothing here takes time to run, but CLI11 takes long to compile: one file has it, on its own.
target_compile_options(sizelab PRIVATE -Og)
set_source_files_properties(parser.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
                            COMPILE_DEFINITIONS SIZELAB_VERSION="${PROJECT_VERSION}")
install(TARGETS sizelab)
