sizelab_test(atari USES sizelab_launch)
