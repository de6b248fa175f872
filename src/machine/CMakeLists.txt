sizelab_library(machine USES sizelab_program sizelab_cpu)
