# Code that is compiled once for each instruction set.

# Sets MOTE_INSTRUCTION_SETS. src/base/simd.h chooses the family from the compiler's own macros, and this asks it which,
# since CMAKE_SYSTEM_PROCESSOR may be unset or name the machine that builds.
function(mote_find_instruction_sets)
  set(sets_X86 scalar sse2 avx2 avx512)
  set(sets_ARM scalar neon)
  set(sets_WASM wasm)
  set(sets_NONE scalar)

  # Options such as -m32 change the answer, and try_compile does not see those of add_compile_options.
  get_directory_property(options COMPILE_OPTIONS)
  string(GENEX_STRIP "${options}" options)
  list(FILTER options INCLUDE REGEX "^(-m[0-9]+|-m(no-)?simd128|--target=.*)$")

  set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
  set(folder ${PROJECT_BINARY_DIR}/CMakeFiles/simd)
  foreach(family X86 ARM WASM NONE)
    file(WRITE ${folder}/${family}.c "#include \"base/simd.h\"\n#ifndef SIMD_${family}\n#error Not ${family}\n#endif\n")
    try_compile(MOTE_SIMD_IS_${family} ${folder} ${folder}/${family}.c COMPILE_DEFINITIONS ${options} C_STANDARD 11
      CMAKE_FLAGS "-DINCLUDE_DIRECTORIES=${PROJECT_SOURCE_DIR}/src;${PROJECT_SOURCE_DIR}/include" OUTPUT_VARIABLE log)
    if(MOTE_SIMD_IS_${family})
      set(MOTE_INSTRUCTION_SETS ${sets_${family}} PARENT_SCOPE)
      return()
    endif()
  endforeach()
  message(FATAL_ERROR "Cannot tell which processor the compiler builds for. If it builds for several at once, as with "
    "a list in CMAKE_OSX_ARCHITECTURES, build Mote for each and join the libraries with lipo. It said:\n${log}")
endfunction()
mote_find_instruction_sets()

# mote_wide_sources(TARGET SOURCE... [EXCEPT SET...]) compiles kernels into a library once for each instruction set.
function(mote_wide_sources target)
  cmake_parse_arguments(PARSE_ARGV 1 wide "" "" EXCEPT)
  set(sets ${MOTE_INSTRUCTION_SETS})
  list(REMOVE_ITEM sets "" ${wide_EXCEPT})
  foreach(set IN LISTS sets)
    string(TOUPPER ${set} upper)
    add_library(${target}_${set} OBJECT ${wide_UNPARSED_ARGUMENTS})
    mote_configure_library(${target}_${set})
    target_compile_definitions(${target}_${set} PRIVATE WIDE_${upper})
    if(set STREQUAL "avx2")
      target_compile_options(${target}_${set} PRIVATE $<IF:$<BOOL:${MSVC}>,/arch:AVX2,-mavx2>)
    elseif(set STREQUAL "avx512")
      target_compile_options(${target}_${set} PRIVATE
        "$<IF:$<BOOL:${MSVC}>,/arch:AVX512,-mavx512f;-mavx512dq;-mavx512bw;-mavx512vl>")
    endif()
    # GCC would otherwise lay out each chain of arithmetic whole, where the source interleaves them.
    target_compile_options(${target}_${set} PRIVATE $<$<C_COMPILER_ID:GNU>:-fno-tree-ter>)
    if(set MATCHES "avx" AND MINGW AND CMAKE_C_COMPILER_ID STREQUAL "GNU")
      # GCC spills wide registers as if Windows aligned its stack that far, which it does not.
      target_compile_options(${target}_${set} PRIVATE -Wa,-muse-unaligned-vector-move)
    endif()
    target_sources(${target} PRIVATE $<TARGET_OBJECTS:${target}_${set}>)
  endforeach()
endfunction()
