if(NOT TARGET mote::import)
  return()
endif()
find_package(ZLIB REQUIRED)

foreach(name presets designer textures formats motion extremes plane atlases)
  mote_test(import_${name} ${name}.c LIBRARIES mote::import mote::media ZLIB::ZLIB)
endforeach()

if(TARGET mote)
  add_test(NAME import_command COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/command.sh $<TARGET_FILE:mote>)
endif()

foreach(name godot unity unity_project quarks)
  mote_test(import_${name} ${name}.c LIBRARIES mote::import mote::media)
endforeach()
