# OpenGL with no window, for `mote render --renderer gl`, the tests and the benchmark. It takes only EGL's headers.
pkg_check_modules(EGL egl gl)
if(NOT EGL_FOUND)
  message(STATUS "Leaving out mote render --renderer gl, which needs the headers of EGL and OpenGL")
  return()
endif()

add_library(mote_offscreen STATIC context.c offscreen.c)
mote_configure(mote_offscreen)
target_include_directories(mote_offscreen PUBLIC .. PRIVATE ${PROJECT_SOURCE_DIR}/src ${EGL_INCLUDE_DIRS})
target_link_libraries(mote_offscreen PUBLIC mote_surface PRIVATE ${CMAKE_DL_LIBS})

target_sources(mote_app PRIVATE gl_renderer.c)
target_link_libraries(mote_app PRIVATE mote_offscreen)
target_compile_definitions(mote_app PRIVATE MOTE_WITH_GL)
