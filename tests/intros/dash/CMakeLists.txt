sizelab_test(dash USES sizelab_launch)
