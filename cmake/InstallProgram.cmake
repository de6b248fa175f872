# The component `program`, and the Debian package that holds it.
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME program)

set(made ${PROJECT_BINARY_DIR}/src/cli)
install(TARGETS sizelab)
install(FILES ${made}/sizelab.1.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${made}/sizelab.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions
        RENAME sizelab)
install(FILES ${made}/sizelab.fish DESTINATION ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d)
install(FILES README.md CHANGELOG.md LICENSE LICENSE-0BSD cmake/copyright TYPE DOC)
install(DIRECTORY docs examples intros TYPE DOC)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR})
set(CPACK_PACKAGE_CONTACT "The sizelab project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "workbench for tiny ZX Spectrum and Atari XL/XE intros")
set(CPACK_PACKAGE_DESCRIPTION
    "It assembles a sjasmplus, pasmo, MADS or xasm source, plays it, shows where\n\
the bytes go, finds more of them, converts the music and makes the release.")
set(CPACK_INSTALL_CMAKE_PROJECTS ${PROJECT_BINARY_DIR} sizelab program /)
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# No Spectrum starts without a ROM, whereas only MP4 needs ffmpeg.
# The libraries are those of sizelab_defer, which dpkg-shlibdeps cannot see.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "opense-basic, libarchive13, libsdl2-2.0-0, libsndfile1, libspectrum8")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS ffmpeg)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS spectrum-roms)
set(CPACK_VERBATIM_VARIABLES ON)
include(CPack)
