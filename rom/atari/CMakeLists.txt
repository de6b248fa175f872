add_executable(build_atari_os build_image.cpp)
target_link_libraries(build_atari_os PRIVATE sizelab_assembler fmt::fmt)

set(image ${CMAKE_CURRENT_BINARY_DIR}/atari-os.rom)
set(labels ${CMAKE_CURRENT_BINARY_DIR}/generated/atari_os_labels.hpp)
file(GLOB sources CONFIGURE_DEPENDS *.asm *font.txt)
add_custom_command(
  OUTPUT ${image} ${labels}
  COMMAND build_atari_os ${CMAKE_CURRENT_SOURCE_DIR} ${image} ${labels}
  DEPENDS build_atari_os ${sources}
  VERBATIM)

sizelab_library(atari_os SOURCES os.cpp ${labels} USES sizelab_support)
target_include_directories(sizelab_atari_os PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/rom>)
sizelab_embed(sizelab_atari_os atariOsImage ${image})
