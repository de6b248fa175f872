sizelab_test(blueprint USES sizelab_launch)
