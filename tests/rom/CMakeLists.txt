sizelab_test(rom USES sizelab_launch sizelab_atari_os fmt::fmt)
