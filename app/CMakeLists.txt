# The mote command, for POSIX systems. All but its main function is a library, which the manual and tests share.
if(NOT UNIX OR NOT TARGET mote::raster OR NOT TARGET mote::media)
  message(FATAL_ERROR "The command needs a POSIX system, MOTE_RASTER and MOTE_MEDIA. Or set MOTE_COMMAND=OFF.")
endif()
find_package(Threads REQUIRED)
find_package(ZLIB REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(WEBP REQUIRED IMPORTED_TARGET libwebp libwebpmux)
pkg_check_modules(EXR REQUIRED OpenEXR>=3.1)
list(FILTER EXR_LINK_LIBRARIES INCLUDE REGEX OpenEXRCore) # the others are C++

file(GLOB effects CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/effects/*.mote.json)
file(CONFIGURE OUTPUT effect_list.txt CONTENT "${effects}") # changes when one is removed
add_custom_command(OUTPUT bundled_effects.c
  COMMAND ${CMAKE_COMMAND} -DFOLDER=${PROJECT_SOURCE_DIR}/effects -DOUTPUT=bundled_effects.c
          -P ${CMAKE_CURRENT_SOURCE_DIR}/bundle.cmake
  DEPENDS bundle.cmake ${effects} ${CMAKE_CURRENT_BINARY_DIR}/effect_list.txt VERBATIM)

file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.c bake/*.c)
list(REMOVE_ITEM sources main.c manual.c import.c)
# A shared core does not export words.c.
add_library(mote_app STATIC ${sources} bundled_effects.c ${PROJECT_SOURCE_DIR}/src/base/words.c)
mote_configure(mote_app)
target_include_directories(mote_app PUBLIC . ${PROJECT_SOURCE_DIR}/src)
target_include_directories(mote_app SYSTEM PRIVATE ${EXR_INCLUDE_DIRS})
target_link_libraries(mote_app PUBLIC mote::core mote::raster mote::media
  PRIVATE ${EXR_LINK_LIBRARIES} PkgConfig::WEBP Threads::Threads ZLIB::ZLIB)

if(TARGET mote::import AND EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/import.c)
  target_sources(mote_app PRIVATE import.c)
  target_link_libraries(mote_app PRIVATE mote::import)
  target_compile_definitions(mote_app PRIVATE MOTE_WITH_IMPORT)
endif()
if(TARGET mote::gl)
  add_subdirectory(gl)
endif()
if(TARGET mote_surface)
  add_subdirectory(offscreen)
  add_subdirectory(view)
endif()

add_executable(mote main.c)
set_target_properties(mote PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
add_executable(mote_manual manual.c)
foreach(program mote mote_manual)
  mote_configure(${program})
  target_link_libraries(${program} PRIVATE mote_app)
endforeach()

add_custom_target(manual
  COMMAND mote_manual roff > ${CMAKE_CURRENT_SOURCE_DIR}/mote.1
  COMMAND mote_manual markdown > ${PROJECT_SOURCE_DIR}/docs/command.md VERBATIM)
