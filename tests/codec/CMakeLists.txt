sizelab_test(codec USES sizelab_codec)
