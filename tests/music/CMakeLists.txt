sizelab_test(music USES sizelab_music)
