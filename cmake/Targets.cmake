# sizelab_library(NAME [RECURSE | SOURCES file...] [USES target...])
# The library sizelab_NAME, from the current folder's sources (and its subfolders' with RECURSE).
function(sizelab_library name)
  cmake_parse_arguments(ARG "RECURSE" "" "SOURCES;USES" ${ARGN})
  if(ARG_SOURCES)
    set(sources ${ARG_SOURCES})
  elseif(ARG_RECURSE)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  else()
    file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  endif()
  add_library(sizelab_${name} STATIC ${sources})
  target_include_directories(sizelab_${name} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/src>)
  target_link_libraries(sizelab_${name} PUBLIC ${ARG_USES})
  target_compile_features(sizelab_${name} INTERFACE cxx_std_20)
  set_target_properties(sizelab_${name} PROPERTIES EXPORT_NAME ${name})
  set_property(GLOBAL APPEND PROPERTY SIZELAB_LIBRARIES sizelab_${name})
endfunction()

# sizelab_defer(TARGET MODULE)
# Gives TARGET the headers of a pkg-config module without linking its library, whose file name
# becomes the macro MODULE_FILE. See src/support/deferred.hpp.
function(sizelab_defer target module)
  pkg_check_modules(${module} REQUIRED ${module})
  list(GET ${module}_LINK_LIBRARIES 0 library)
  file(REAL_PATH ${library} library)
  string(REGEX MATCH "[^/]+\\.so\\.[0-9]+" soname ${library})
  string(TOUPPER ${module} name)
  target_compile_definitions(${target} PUBLIC ${name}_FILE="${soname}")
  target_include_directories(${target} SYSTEM PUBLIC ${${module}_INCLUDE_DIRS})
endfunction()

# sizelab_test(NAME USES target...)
# The test program NAME_test, from the current folder's sources.
function(sizelab_test name)
  cmake_parse_arguments(ARG "" "" "USES" ${ARGN})
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_executable(${name}_test ${sources})
  target_compile_options(${name}_test PRIVATE -O1)
  target_link_libraries(${name}_test PRIVATE ${ARG_USES} sizelab_testing)
  gtest_discover_tests(${name}_test DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
                       PROPERTIES TIMEOUT 300 ENVIRONMENT "RC_PARAMS=seed=1")
endfunction()

# sizelab_embed(TARGET NAME FILE)
# Adds FILE's contents to TARGET as `std::string_view sizelab::embedded::NAME()`, declared in
# "embedded/NAME.hpp".
function(sizelab_embed target name file)
  cmake_path(ABSOLUTE_PATH file)
  set(root ${CMAKE_CURRENT_BINARY_DIR}/generated)
  set(script ${PROJECT_SOURCE_DIR}/cmake/Embed.cmake)
  file(CONFIGURE OUTPUT ${root}/embedded/${name}.hpp CONTENT
       "#pragma once\n#include <string_view>\nnamespace sizelab::embedded { std::string_view ${name}(); }\n")
  add_custom_command(
    OUTPUT ${root}/${name}.cpp
    COMMAND ${CMAKE_COMMAND} -DNAME=${name} -DINPUT=${file} -DOUTPUT=${root}/${name}.cpp -P ${script}
    DEPENDS ${file} ${script}
    VERBATIM)
  target_sources(${target} PRIVATE ${root}/${name}.cpp)
  target_include_directories(${target} SYSTEM PRIVATE ${root})
endfunction()
