sizelab_test(assembler USES sizelab_assembler)
