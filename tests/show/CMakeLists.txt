sizelab_test(show USES sizelab_show)
