# How Mote's own targets are compiled.

# Standard, warnings, and the floating-point rules that keep the bits the same everywhere.
function(mote_configure target)
  set_target_properties(${target} PROPERTIES C_STANDARD 11 C_STANDARD_REQUIRED ON C_VISIBILITY_PRESET hidden)
  if(MSVC)
    target_compile_options(${target} PRIVATE /W3 /fp:precise /utf-8 $<$<BOOL:${MOTE_WERROR}>:/WX>)
    target_compile_definitions(${target} PRIVATE _CRT_SECURE_NO_WARNINGS)
  else()
    target_compile_options(${target} PRIVATE
      -ffp-contract=off -fno-math-errno -Wall -Wextra -Wpedantic -Wshadow -Wvla -Wno-missing-field-initializers
      $<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes> $<$<BOOL:${MOTE_WERROR}>:-Werror>)
  endif()
endfunction()

function(mote_configure_library target)
  mote_configure(${target})
  target_include_directories(${target}
    PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
    PRIVATE ${PROJECT_SOURCE_DIR}/src)
  if(NOT CMAKE_SYSTEM_PROCESSOR MATCHES "wasm")
    set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  endif()
  if(BUILD_SHARED_LIBS)
    target_compile_definitions(${target} PRIVATE MOTE_EXPORTS)
  endif()
endfunction()

# mote_library(PART SOURCE...) makes the target mote_PART, which others link as mote::PART.
function(mote_library part)
  add_library(mote_${part} ${ARGN})
  add_library(mote::${part} ALIAS mote_${part})
  mote_configure_library(mote_${part})
  set_target_properties(mote_${part} PROPERTIES
    EXPORT_NAME ${part} VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
endfunction()

# These lists must agree with src/base/simd.h.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "wasm")
  set(MOTE_INSTRUCTION_SETS wasm)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64|amd64" AND CMAKE_SIZEOF_VOID_P EQUAL 8)
  set(MOTE_INSTRUCTION_SETS scalar sse2 avx2 avx512)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64|ARM64")
  set(MOTE_INSTRUCTION_SETS scalar neon)
else()
  set(MOTE_INSTRUCTION_SETS scalar)
endif()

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
    if(set MATCHES "avx" AND MINGW AND CMAKE_C_COMPILER_ID STREQUAL "GNU")
      # GCC spills wide registers as if Windows aligned its stack that far, which it does not.
      target_compile_options(${target}_${set} PRIVATE -Wa,-muse-unaligned-vector-move)
    endif()
    target_sources(${target} PRIVATE $<TARGET_OBJECTS:${target}_${set}>)
  endforeach()
endfunction()
