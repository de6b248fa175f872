sizelab_test(recording USES sizelab_recording)
