# What Dash includes but does not hold as source. It goes beside the source, where any assembler
# finds it.
set(folder ${CMAKE_CURRENT_SOURCE_DIR}/generated)
set(tune ${CMAKE_CURRENT_SOURCE_DIR}/inputs/tune.asm)

# generate(FILE [DEPENDS file] ARGUMENTS sizelab's...)
function(generate file)
  cmake_parse_arguments(ARG "" "DEPENDS" "ARGUMENTS" ${ARGN})
  add_custom_command(
    OUTPUT ${folder}/${file}
    COMMAND ${CMAKE_COMMAND} -E make_directory ${folder}
    COMMAND sizelab ${ARG_ARGUMENTS} -o ${folder}/${file}
    DEPENDS sizelab ${ARG_DEPENDS}
    VERBATIM)
  target_sources(intros PRIVATE ${folder}/${file})
endfunction()

add_custom_target(intros ALL)

# Rows beyond 72 would hold only tips that are too narrow for a player to draw.
generate(rotator.asm ARGUMENTS data rotator --size 74 --rows 72 --ram 0x7800 --inline)

generate(logos.asm ARGUMENTS data logo INTO DUSK DASH --name logos)

# The top of a circle of radius 26, with gaps that widen downwards.
generate(sun.asm ARGUMENTS data table --name sun --length 32
         --formula "128 + sqrt(26^2 - (25.5-i)^2) * (i < 12 || i%5 > (i > 20))")

# The tune's four pieces are the chords Am, F, G and Em.
generate(tune.sapr DEPENDS ${tune} ARGUMENTS render ${tune} --frames 256)
generate(music.asm DEPENDS ${folder}/tune.sapr ARGUMENTS music ${folder}/tune.sapr
         --method streams --piece 64 --order 0,0,1,2,0,3,1,2 --mask --zeroed)
