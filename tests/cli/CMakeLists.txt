sizelab_test(cli USES nlohmann_json::nlohmann_json)
add_dependencies(cli_test sizelab intros)
target_compile_definitions(cli_test PRIVATE SIZELAB_PROGRAM="$<TARGET_FILE:sizelab>")
