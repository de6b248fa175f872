# Writes OUTPUT, a C++ function NAME that returns the contents of INPUT. See sizelab_embed.
file(READ ${INPUT} hex HEX)
file(SIZE ${INPUT} size)
string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${hex}")
file(WRITE ${OUTPUT} "#include \"embedded/${NAME}.hpp\"
std::string_view sizelab::embedded::${NAME}() { return {\"${escaped}\", ${size}}; }
")
