sizelab_library(spectrum USES sizelab_machine sizelab_formats_spectrum)
# The core is the slowest thing to compile, and seldom changes with the rest.
set_source_files_properties(spectrum.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
                            COMPILE_OPTIONS -falign-functions=64)
