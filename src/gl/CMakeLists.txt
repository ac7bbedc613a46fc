# The OpenGL renderer. It finds OpenGL through the host's loader, so it needs no package.
mote_library(gl api.c cache.c compute.c layouts.c programs.c renderer.c state.c ${PROJECT_SOURCE_DIR}/src/base/memory.c)
target_link_libraries(mote_gl PUBLIC mote::core)
