find_package(ZLIB REQUIRED)
sizelab_library(launch USES sizelab_assembler sizelab_spectrum sizelab_formats_atari ZLIB::ZLIB)
sizelab_embed(sizelab_launch spectrumMover spectrum_mover.asm)
