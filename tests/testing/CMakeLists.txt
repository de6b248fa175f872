sizelab_library(testing USES sizelab_support GTest::gtest_main GTest::gmock ZLIB::ZLIB ${RAPIDCHECK})
target_include_directories(sizelab_testing PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_compile_definitions(sizelab_testing PRIVATE SIZELAB_ROOT="${PROJECT_SOURCE_DIR}")
