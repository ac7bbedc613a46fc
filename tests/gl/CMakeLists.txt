# These need no GPU and no screen: Mesa's llvmpipe draws, and Xvfb holds the windows.
if(NOT TARGET mote_offscreen)
  return()
endif()

find_package(OpenGL REQUIRED COMPONENTS OpenGL)
mote_test(gl_host host.c ../raster/frames.c LIBRARIES mote_offscreen OpenGL::OpenGL)
mote_test(gl_agreement agreement.c ../raster/frames.c LIBRARIES mote_offscreen mote::raster)

if(NOT TARGET command_shell)
  return()
endif()
mote_test(gl_command command.c LIBRARIES command_shell)

if(TARGET PkgConfig::VIEW)
  pkg_check_modules(X11 REQUIRED IMPORTED_TARGET x11)
  mote_test(viewer viewer.c display.c LIBRARIES command_shell PkgConfig::X11 LABELS display)
endif()

if(TARGET PkgConfig::VIEW AND TARGET host_opengl AND TARGET host_cpp)
  mote_test(hosts hosts.c display.c LIBRARIES command_shell PkgConfig::X11 PkgConfig::VIEW LABELS display)
  target_compile_definitions(test_hosts PRIVATE HOSTS="'$<TARGET_FILE_DIR:host_opengl>'")
  add_dependencies(test_hosts host_opengl host_sdl_renderer host_cpp)
endif()
