find_package(nlohmann_json REQUIRED)
sizelab_library(report USES sizelab_analysis sizelab_media sizelab_music sizelab_pack sizelab_show
                sizelab_squeeze nlohmann_json::nlohmann_json)
sizelab_embed(sizelab_report sizePage size_page.html)
