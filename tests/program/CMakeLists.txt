# These call the core's inner functions, which a shared library hides.
if(BUILD_SHARED_LIBS)
  return()
endif()

foreach(name graph link properties)
  mote_test(program_${name} ${name}.c fixture.c listing.c)
endforeach()
