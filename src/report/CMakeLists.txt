find_package(nlohmann_json REQUIRED)
sizelab_library(report USES sizelab_analysis sizelab_music nlohmann_json::nlohmann_json)
