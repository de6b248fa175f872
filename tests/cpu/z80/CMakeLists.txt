sizelab_test(z80 USES sizelab_z80 nlohmann_json::nlohmann_json)
