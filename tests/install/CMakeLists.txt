sizelab_test(install)
add_dependencies(install_test sizelab)
target_compile_definitions(install_test PRIVATE CMAKE_PROGRAM="${CMAKE_COMMAND}"
                           BUILD_FOLDER="${PROJECT_BINARY_DIR}" COMPILER="${CMAKE_CXX_COMPILER}"
                           COMPILER_FLAGS="${CMAKE_CXX_FLAGS}")
