sizelab_test(squeeze USES sizelab_squeeze)
