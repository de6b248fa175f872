sizelab_test(pack USES sizelab_pack)
