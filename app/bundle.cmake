# cmake -DFOLDER=effects -DOUTPUT=FILE.c -P bundle.cmake writes the list that bundled.h declares.
file(GLOB files RELATIVE ${FOLDER} ${FOLDER}/*.mote.json)
list(TRANSFORM files REPLACE "\\.mote\\.json$" "" OUTPUT_VARIABLE names)
list(SORT names)

set(source "#include \"bundled.h\"\n\nconst bundled_effect bundled_effects[] = {\n")
foreach(name IN LISTS names)
  file(READ ${FOLDER}/${name}.mote.json hex HEX)
  file(SIZE ${FOLDER}/${name}.mote.json size)
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${hex}")
  string(APPEND source "    {\"${name}\", (const unsigned char[]){${bytes}0}, ${size}},\n")
endforeach()
file(WRITE ${OUTPUT} "${source}    {0},\n};\n")
