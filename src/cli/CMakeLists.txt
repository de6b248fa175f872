find_package(CLI11 REQUIRED)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(sizelab ${sources})
target_link_libraries(sizelab PRIVATE sizelab_atari_os sizelab_data sizelab_recording
                                      sizelab_release sizelab_report sizelab_window CLI11::CLI11)
sizelab_embed(sizelab atariStarter starters/atari.asm)
sizelab_embed(sizelab spectrumStarter starters/spectrum.asm)
set_target_properties(sizelab PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
# Nothing here takes time to run, but CLI11 takes long to compile: one file has it, on its own.
target_compile_options(sizelab PRIVATE -Og)
set_source_files_properties(parser.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
                            COMPILE_DEFINITIONS SIZELAB_VERSION="${PROJECT_VERSION}")

add_custom_command(TARGET sizelab POST_BUILD
                   COMMAND sizelab man > sizelab.1
                   COMMAND gzip --best --force --no-name sizelab.1
                   COMMAND sizelab completion bash > sizelab.bash
                   COMMAND sizelab completion fish > sizelab.fish)
