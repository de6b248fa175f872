find_package(nlohmann_json REQUIRED)
sizelab_library(report USES sizelab_analysis nlohmann_json::nlohmann_json)
