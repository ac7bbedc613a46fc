# Mote inside other programs. Each is left out when what it needs is missing.
find_package(SDL2 2.0.18 CONFIG QUIET)
set(OpenGL_GL_PREFERENCE GLVND)
find_package(OpenGL QUIET)
include(CheckLanguage)
check_language(CXX)

if(TARGET SDL2::SDL2)
  add_executable(host_sdl_renderer sdl_renderer.c)
  mote_configure(host_sdl_renderer)
  target_link_libraries(host_sdl_renderer PRIVATE mote::core SDL2::SDL2)
endif()

# It calls OpenGL 3.3 by name, which Windows allows only through a loader such as glad.
if(TARGET SDL2::SDL2 AND TARGET OpenGL::GL AND TARGET mote::gl AND UNIX)
  add_executable(host_opengl opengl.c solids.c)
  mote_configure(host_opengl)
  target_link_libraries(host_opengl PRIVATE mote::gl SDL2::SDL2 OpenGL::GL)
endif()

if(CMAKE_CXX_COMPILER AND TARGET mote::raster AND TARGET mote::media)
  enable_language(CXX)
  add_executable(host_cpp cpp.cpp)
  mote_configure(host_cpp)
  set_target_properties(host_cpp PROPERTIES CXX_STANDARD 11 CXX_EXTENSIONS OFF)
  target_link_libraries(host_cpp PRIVATE mote::core mote::raster mote::media)
endif()
