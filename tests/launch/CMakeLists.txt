sizelab_test(launch USES sizelab_launch)
