# These need no GPU and no screen: Mesa's lavapipe draws.
if(NOT TARGET mote::sdl OR NOT TARGET mote::raster)
  return()
endif()

function(sdl_test name)
  mote_test(sdl_${name} ${name}.c device.c ../raster/frames.c ${ARGN} LIBRARIES mote::sdl mote::raster)
  set_target_properties(test_sdl_${name} PROPERTIES LINKER_LANGUAGE C)
  # The driver keeps memory until it is unloaded, and then cannot be named in a suppression. A test counts Mote's own.
  set_tests_properties(sdl_${name} PROPERTIES ENVIRONMENT ASAN_OPTIONS=detect_leaks=0)
endfunction()

sdl_test(agreement ../shader/comparison.c ../shader/looks.c)
set_property(TEST sdl_agreement APPEND PROPERTY LABELS driver)
sdl_test(host ../shader/looks.c)
