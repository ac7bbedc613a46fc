if(UNIX)
  add_test(NAME layers_script COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/layers.sh)
  add_test(NAME calls_script COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/calls.sh)
endif()
