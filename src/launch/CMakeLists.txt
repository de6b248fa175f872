sizelab_library(launch USES sizelab_assembler sizelab_spectrum sizelab_atari sizelab_atari_os
                ZLIB::ZLIB)
sizelab_embed(sizelab_launch spectrumMover spectrum_mover.asm)
