# What find_package(sizelab) reads once it is installed.
include(${CMAKE_CURRENT_LIST_DIR}/Dependencies.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/sizelabTargets.cmake)
