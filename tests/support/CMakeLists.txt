sizelab_test(support USES sizelab_support)
