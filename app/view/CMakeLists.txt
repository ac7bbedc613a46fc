# `mote view`. The command is built without it when a package is missing.
pkg_check_modules(VIEW IMPORTED_TARGET GLOBAL sdl2>=2.0.18 freetype2 fontconfig)
if(NOT VIEW_FOUND)
  message(STATUS "Leaving out mote view, which needs SDL 2.0.18, FreeType and Fontconfig")
  return()
endif()

file(GLOB sources CONFIGURE_DEPENDS *.c)
target_sources(mote_app PRIVATE ${sources})
target_link_libraries(mote_app PRIVATE mote_surface PkgConfig::VIEW)
target_compile_definitions(mote_app PRIVATE MOTE_WITH_VIEW)
