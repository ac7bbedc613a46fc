# mote.wasm: the core, and the glue that src/engine.ts calls. Installing also copies what else the package ships.
cmake_minimum_required(VERSION 3.21)
set(CMAKE_TOOLCHAIN_FILE ${CMAKE_CURRENT_LIST_DIR}/toolchain.cmake)
project(mote_web LANGUAGES C)

get_filename_component(root ../.. ABSOLUTE)
add_compile_options(-Oz -flto -fno-vectorize -fno-slp-vectorize)
add_subdirectory(${root} mote EXCLUDE_FROM_ALL)

# The kernels do the work for each particle, so they alone are compiled for speed. Loop strength reduction is off
# here and at the link, because in WebAssembly it makes code both larger and slower.
target_compile_options(mote_core_wasm PRIVATE -O2 -fno-lto "SHELL:-mllvm -disable-lsr")
# There are no threads here.
set_source_files_properties(${root}/src/base/pool.c TARGET_DIRECTORY mote_core PROPERTIES HEADER_FILE_ONLY ON)

add_executable(mote_web bridge.c document.c effect.c frame.c instance.c print.c world.c)
mote_configure(mote_web)
set_target_properties(mote_web PROPERTIES OUTPUT_NAME mote SUFFIX .wasm)
target_link_libraries(mote_web PRIVATE mote::core)
# The stack lies first, so that overflowing it traps and does not overwrite the data.
target_link_options(mote_web PRIVATE -mexec-model=reactor LINKER:--stack-first,-z,stack-size=1048576
  LINKER:--strip-all,--compress-relocations,-mllvm,-disable-lsr)

install(TARGETS mote_web DESTINATION .)
install(DIRECTORY ${root}/effects DESTINATION . FILES_MATCHING PATTERN *.mote.json)
install(FILES ${root}/LICENSE DESTINATION .)

# The three.js adapter draws with the OpenGL renderer's shaders.
foreach(stage vertex fragment)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${root}/src/gl/shaders/${stage}.glsl)
  file(READ ${root}/src/gl/shaders/${stage}.glsl text)
  string(REGEX REPLACE " *//[^\n]*" "" text "${text}")
  string(APPEND shaders "export const ${stage} = `${text}`;\n")
endforeach()
file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/glsl.js "${shaders}")
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/glsl.js DESTINATION three)
