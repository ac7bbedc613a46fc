mote_test(founding_effects founding.c)

if(TARGET mote::raster)
  mote_test(bundled_effects bundled.c LIBRARIES mote::raster)
endif()

if(TARGET mote AND UNIX)
  add_test(NAME tutorial COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/tutorial.sh $<TARGET_FILE:mote>)
endif()
