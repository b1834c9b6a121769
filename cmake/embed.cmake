# Writes the text files under FOLDER to OUTPUT, as a C table of names and texts. HEADER declares it as DECLARATION.
file(GLOB_RECURSE names RELATIVE ${FOLDER} ${FOLDER}/*)
set(source "#include \"${HEADER}\"\n\n${DECLARATION} = {\n")
foreach(name IN LISTS names)
    file(READ ${FOLDER}/${name} digits HEX)
    string(REGEX REPLACE "(..)" "\\\\x\\1" escapes "${digits}")
    string(APPEND source "    {\"${name}\", \"${escapes}\"},\n")
endforeach()
file(WRITE ${OUTPUT} "${source}    {0},\n};\n")
