sizelab_library(show USES sizelab_analysis TBB::tbb)
