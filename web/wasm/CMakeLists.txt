# The core, with the glue that src/engine.ts calls. Installing also copies what else the package ships.
cmake_minimum_required(VERSION 3.21)
set(CMAKE_TOOLCHAIN_FILE ${CMAKE_CURRENT_LIST_DIR}/toolchain.cmake)
project(mote_web LANGUAGES C)

get_filename_component(root ../.. ABSOLUTE)
add_compile_options(-DNDEBUG -Oz -flto -fno-vectorize -fno-slp-vectorize)
set(MOTE_IMPORT ON)
add_subdirectory(${root} mote EXCLUDE_FROM_ALL)

# The kernels that every particle goes through are compiled for speed. Loop strength reduction is off here and at the
# link, because in WebAssembly it makes code both larger and slower.
set(hot curve.c execute.c noise.c pages.c path_index.c prepare.c records.c strips.c trace.c triangles.c turbulence.c)
list(TRANSFORM hot PREPEND ${root}/src/kernels/)
set_source_files_properties(${hot} TARGET_DIRECTORY mote_core PROPERTIES
  COMPILE_OPTIONS "-O2;-fno-lto;-mllvm;-disable-lsr")
# There are no threads here.
set_source_files_properties(${root}/src/base/pool.c TARGET_DIRECTORY mote_core PROPERTIES HEADER_FILE_ONLY ON)

find_program(WASM_OPT wasm-opt REQUIRED)
set(wasm_opt ${WASM_OPT} --enable-simd --enable-bulk-memory --enable-nontrapping-float-to-int --enable-sign-ext)

set(glue bindings.c bridge.c effect.c frame.c instance.c lighting.c material.c scene.c world.c)

# finish_engine(NAME PASS...) links the executable as NAME.wasm, and runs those passes of wasm-opt over it.
function(finish_engine name)
  set_target_properties(${name} PROPERTIES SUFFIX .wasm)
  # The stack lies first, so that overflowing it traps and does not overwrite the data. It leaves the player's data below
  # 1 MiB, where an address takes a byte less.
  target_link_options(${name} PRIVATE -mexec-model=reactor LINKER:--stack-first,-z,stack-size=917504
    LINKER:--strip-all,-mllvm,-disable-lsr)
  add_custom_command(TARGET ${name} POST_BUILD COMMAND ${wasm_opt}
    --low-memory-unused --zero-filled-memory ${ARGN} ${name}.wasm -o ${name}.wasm)
  install(TARGETS ${name} DESTINATION .)
endfunction()

# add_engine(NAME SOURCE...) makes NAME.wasm of the whole core.
function(add_engine name)
  add_executable(${name} ${glue} ${ARGN})
  mote_configure(${name})
  target_link_libraries(${name} PRIVATE mote_core)
  target_include_directories(${name} PRIVATE ${root}/src)
  finish_engine(${name} --one-caller-inline-max-function-size=0 -Oz)
endfunction()

include(lean.cmake)
add_engine(mote-gpu gpu.c)
add_engine(mote-tools document.c gpu.c import.c player.c tools.c)
target_link_libraries(mote-tools PRIVATE mote_import)

install(DIRECTORY ${root}/effects DESTINATION . FILES_MATCHING PATTERN *.mote.json)
install(FILES ${root}/LICENSE DESTINATION .)
