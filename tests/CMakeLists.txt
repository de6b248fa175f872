find_package(GTest REQUIRED)
find_package(nlohmann_json REQUIRED)
find_library(RAPIDCHECK rapidcheck REQUIRED)
include(GoogleTest)

# The folders mirror src, and each makes one test program.
file(GLOB_RECURSE lists CONFIGURE_DEPENDS */CMakeLists.txt)
list(REMOVE_ITEM lists ${CMAKE_CURRENT_LIST_FILE})
foreach(list IN LISTS lists)
  cmake_path(GET list PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
