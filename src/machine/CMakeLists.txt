sizelab_library(machine USES sizelab_program)
