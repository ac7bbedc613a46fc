# This calls the core's inner functions, which a shared library hides.
if(NOT BUILD_SHARED_LIBS)
  mote_test(language_code code.c)
endif()
