sizelab_test(window USES sizelab_window)
