# These need no GPU and no screen: Mesa's llvmpipe draws, and Xvfb holds the windows.
if(NOT TARGET mote_offscreen)
  return()
endif()

find_package(OpenGL REQUIRED COMPONENTS OpenGL)
mote_test(gl_finishing finishing.c LIBRARIES mote_offscreen mote::raster)
foreach(name failures state target work)
  mote_test(gl_${name} ${name}.c fixture.c ../raster/frames.c LIBRARIES mote_offscreen OpenGL::OpenGL)
endforeach()
mote_test(gl_agreement agreement.c ../raster/frames.c ../shader/comparison.c ../shader/looks.c
  LIBRARIES mote_offscreen mote::raster)
set_property(TEST gl_agreement APPEND PROPERTY LABELS driver)
mote_test(gl_command command.c LIBRARIES command_shell)

if(NOT TARGET PkgConfig::VIEW)
  return()
endif()
pkg_check_modules(X11 REQUIRED IMPORTED_TARGET x11)

add_library(keep_loaded MODULE keep_loaded.c)
target_compile_options(keep_loaded PRIVATE -fno-sanitize=all)
target_link_options(keep_loaded PRIVATE -fno-sanitize=all)

function(window_test name)
  mote_test(${name} ${name}.c display.c LIBRARIES command_shell PkgConfig::X11 ${ARGN} LABELS display)
  add_dependencies(test_${name} keep_loaded)
  if(CMAKE_C_FLAGS MATCHES "sanitize=[a-z,]*address")
    set_property(TEST ${name} PROPERTY ENVIRONMENT LD_PRELOAD=$<TARGET_FILE:keep_loaded>
      ASAN_OPTIONS=verify_asan_link_order=0 "LSAN_OPTIONS=print_suppressions=0:suppressions='${CMAKE_CURRENT_SOURCE_DIR}/leaks.txt'")
  endif()
endfunction()

window_test(viewer)
if(TARGET host_opengl AND TARGET host_cpp)
  window_test(hosts PkgConfig::VIEW)
  target_compile_definitions(test_hosts PRIVATE HOSTS="'$<TARGET_FILE_DIR:host_opengl>'")
  add_dependencies(test_hosts host_opengl host_sdl_renderer host_cpp)
  foreach(host sdl_gpu raylib)
    if(TARGET host_${host})
      add_dependencies(test_hosts host_${host})
    endif()
  endforeach()
endif()
