# What differs between systems. It needs no test library, so that cross builds run it too.
if("wasm" IN_LIST MOTE_INSTRUCTION_SETS)
  return()
endif()

add_executable(platform_files files.c)
mote_configure(platform_files)
target_link_libraries(platform_files PRIVATE mote::core)
add_test(NAME platform_files COMMAND platform_files)
# Two programs cannot both be the first to start Wine.
set_tests_properties(platform_files PROPERTIES RUN_SERIAL ON)

set(folder ${CMAKE_CURRENT_BINARY_DIR}/雪é)
set(triangle "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")
file(WRITE ${folder}/art/火ü.obj ${triangle})
file(WRITE ${folder}-far/far.obj ${triangle})
file(WRITE ${folder}/a.mote.json "{mote: 1, emitters: [{emit: {rate: 1}, draw: {type: 'mesh', mesh: 'art/火ü.obj'}}]}")
