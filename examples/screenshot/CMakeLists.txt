cmake_minimum_required(VERSION 3.25)
project(screenshot LANGUAGES CXX)

find_package(sizelab 0.1 REQUIRED)

add_executable(screenshot screenshot.cpp)
target_link_libraries(screenshot PRIVATE sizelab::launch sizelab::media)
