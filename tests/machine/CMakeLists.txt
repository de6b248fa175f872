sizelab_test(machine USES sizelab_machine)
