sizelab_test(analysis USES sizelab_analysis)
