# The component `library`: each sizelab_NAME made so far, as sizelab::NAME, with its headers.
include(CMakePackageConfigHelpers)

set(headers ${CMAKE_INSTALL_INCLUDEDIR}/sizelab)
set(package ${CMAKE_INSTALL_LIBDIR}/cmake/sizelab)

get_property(libraries GLOBAL PROPERTY SIZELAB_LIBRARIES)
foreach(library IN LISTS libraries)
  get_target_property(folder ${library} SOURCE_DIR)
  # Headers are included by their path below src or rom.
  cmake_path(RELATIVE_PATH folder BASE_DIRECTORY ${PROJECT_SOURCE_DIR} OUTPUT_VARIABLE relative)
  string(REGEX REPLACE "^(src|rom)/" "" relative ${relative})
  install(DIRECTORY ${folder}/ DESTINATION ${headers}/${relative} COMPONENT library
          FILES_MATCHING PATTERN *.hpp)
endforeach()

install(TARGETS ${libraries} EXPORT sizelabTargets COMPONENT library
        INCLUDES DESTINATION ${headers})
install(EXPORT sizelabTargets NAMESPACE sizelab:: DESTINATION ${package} COMPONENT library)
write_basic_package_version_file(sizelabConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES cmake/sizelabConfig.cmake cmake/Dependencies.cmake
              ${PROJECT_BINARY_DIR}/sizelabConfigVersion.cmake
        DESTINATION ${package} COMPONENT library)
