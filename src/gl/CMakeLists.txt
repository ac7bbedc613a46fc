# The OpenGL renderer. It finds OpenGL through the host's loader, so it needs no package.
mote_library(gl api.c cache.c layouts.c matrices.c programs.c renderer.c state.c
  ${PROJECT_SOURCE_DIR}/src/base/memory.c)
target_link_libraries(mote_gl PUBLIC mote::core)

# Each shader becomes the bytes of an array's initializer: MSVC limits the length of a string.
foreach(stage vertex fragment)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS shaders/${stage}.glsl)
  file(READ shaders/${stage}.glsl bytes HEX)
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
  file(CONFIGURE OUTPUT ${stage}.inc CONTENT "${bytes}0\n")
endforeach()
target_include_directories(mote_gl PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
