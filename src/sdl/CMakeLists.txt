# The renderer for SDL 3's GPU interface. glslang turns the core's shaders into SPIR-V.
if(MOTE_TESTS)
  set(fetched ${PROJECT_SOURCE_DIR}/build-sdl3) # by scripts/packages.sh
endif()
if(NOT TARGET SDL3::SDL3)
  find_package(SDL3 CONFIG QUIET PATHS ${fetched})
endif()
find_package(Threads QUIET)
if(TARGET SDL3::SDL3 AND NOT TARGET glslang::SPIRV)
  find_package(glslang CONFIG QUIET)
endif()
if(NOT TARGET SDL3::SDL3 OR NOT TARGET glslang::SPIRV)
  if(NOT PROJECT_IS_TOP_LEVEL)
    message(FATAL_ERROR "MOTE_SDL needs SDL 3 and glslang. Name where they are in CMAKE_PREFIX_PATH.")
  endif()
  message(STATUS "The SDL 3 renderer is left out, since SDL 3 or glslang is missing.")
  return()
endif()

mote_library(sdl pipelines.c renderer.c resources.c spirv.c ${PROJECT_SOURCE_DIR}/src/base/memory.c)
target_link_libraries(mote_sdl PUBLIC mote::core SDL3::SDL3
  PRIVATE glslang::SPIRV glslang::glslang glslang::glslang-default-resource-limits)

# glslang is written in C++, which a host's project may not have enabled.
if(NOT MSVC)
  target_link_libraries(mote_sdl PRIVATE $<IF:$<PLATFORM_ID:Darwin,iOS,Android>,c++,stdc++>)
endif()
if(BUILD_SHARED_LIBS AND CMAKE_SYSTEM_NAME STREQUAL "Linux")
  target_link_options(mote_sdl PRIVATE LINKER:--exclude-libs,ALL) # or it would export all of a static glslang
endif()
