# The core, which needs nothing but the C library.
file(GLOB sources CONFIGURE_DEPENDS
  base/*.c document/*.c assets/*.c program/*.c effect/*.c modules/*.c modules/*/*.c compile/*.c sim/*.c draw/*.c
  preview/*.c)
file(GLOB kernels CONFIGURE_DEPENDS kernels/*.c)

mote_library(core ${sources})
if(kernels)
  mote_wide_sources(mote_core ${kernels})
endif()
set_target_properties(mote_core PROPERTIES OUTPUT_NAME mote)

if(UNIX)
  target_link_libraries(mote_core PUBLIC m PRIVATE pthread)
endif()
