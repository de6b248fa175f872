sizelab_test(data USES sizelab_data)
