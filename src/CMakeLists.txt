# The core, which needs nothing but the C library.
set(patterns base document scene assets program shader effect language modules compile store sim draw gpu preview)
list(TRANSFORM patterns APPEND /*.c)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
file(GLOB_RECURSE kernels CONFIGURE_DEPENDS kernels/*.c)
file(GLOB_RECURSE shaders CONFIGURE_DEPENDS *.glsl)

mote_library(core ${sources})
mote_wide_sources(mote_core ${kernels})
mote_embed_shaders(mote_core ${shaders})
set_target_properties(mote_core PROPERTIES OUTPUT_NAME mote)

# Android, among others, keeps its threads in the C library, and has no libpthread.
if(UNIX AND NOT EMSCRIPTEN)
  find_package(Threads REQUIRED)
  target_link_libraries(mote_core PUBLIC m PRIVATE Threads::Threads)
endif()
