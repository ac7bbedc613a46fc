# OpenGL with no window, for `mote render --renderer gl`, the tests and the benchmark. It takes only EGL's headers.
add_library(mote_offscreen STATIC context.c offscreen.c)
mote_configure(mote_offscreen)
target_include_directories(mote_offscreen PUBLIC .. PRIVATE ${PROJECT_SOURCE_DIR}/src ${OPENGL_EGL_INCLUDE_DIRS})
target_link_libraries(mote_offscreen PUBLIC mote::gl PRIVATE ${CMAKE_DL_LIBS})
