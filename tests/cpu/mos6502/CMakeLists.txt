sizelab_test(mos6502 USES sizelab_mos6502 nlohmann_json::nlohmann_json)
