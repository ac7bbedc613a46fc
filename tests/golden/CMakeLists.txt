add_executable(golden golden.c)
mote_configure(golden)
target_link_libraries(golden PRIVATE mote::core)

file(GLOB effects CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/effects/*.mote.json)
add_test(NAME golden COMMAND golden tests/golden/hashes.txt ${effects} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
set_tests_properties(golden PROPERTIES LABELS threads)
