# What was released is kept for ever: see docs/testing.md.
foreach(name game old_effects schema_facts)
  add_executable(${name} ${name}.c)
  mote_configure(${name})
  target_link_libraries(${name} PRIVATE mote::core)
endforeach()

file(GLOB effects CONFIGURE_DEPENDS effects/*.mote.json)
set(here ${CMAKE_CURRENT_SOURCE_DIR})
add_test(NAME compatible_game COMMAND game)
add_test(NAME compatible_effects COMMAND old_effects ${effects})
add_test(NAME frozen_schema COMMAND ${here}/frozen.sh ${here}/schema.txt $<TARGET_FILE:schema_facts>)
# The test install_shared holds the shared libraries to what the headers declare.
add_test(NAME frozen_symbols COMMAND ${here}/frozen.sh ${here}/symbols.txt ${PROJECT_SOURCE_DIR}/scripts/symbols.sh)
add_test(NAME frozen_growth COMMAND ${here}/growth.sh $<TARGET_FILE:schema_facts>)
