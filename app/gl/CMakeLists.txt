# What `mote render --renderer gl` and `mote view` share. It takes only OpenGL's headers.
pkg_check_modules(GL_HEADERS gl)
if(NOT GL_HEADERS_FOUND AND NOT APPLE)
  message(STATUS "Leaving out mote view and mote render --renderer gl, which need OpenGL's headers")
  return()
endif()

add_library(mote_surface STATIC attachment.c finisher.c surface.c)
mote_configure(mote_surface)
mote_embed_shaders(mote_surface ${PROJECT_SOURCE_DIR}/src/shader/drawing/finish.glsl)
target_include_directories(mote_surface PUBLIC .. ${GL_HEADERS_INCLUDE_DIRS} PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(mote_surface PUBLIC mote::gl)
