sizelab_library(atari USES sizelab_machine sizelab_mos6502 sizelab_formats_atari)
# One piece, so that the work of each line is inlined across the chips.
set_target_properties(sizelab_atari PROPERTIES UNITY_BUILD_BATCH_SIZE 0)
