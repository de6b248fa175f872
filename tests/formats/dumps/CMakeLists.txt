sizelab_test(dumps USES sizelab_dumps)
