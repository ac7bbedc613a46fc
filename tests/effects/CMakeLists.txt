mote_test(founding_effects founding.c)

if(TARGET mote::raster)
  mote_test(bundled_effects bundled.c LIBRARIES mote::raster)
endif()

if(TARGET mote AND UNIX)
  foreach(page recipes tutorial)
    add_test(NAME ${page} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/${page}.sh $<TARGET_FILE:mote>)
  endforeach()
endif()
