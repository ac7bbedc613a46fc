# How Mote's own targets are compiled.

# The floating-point rules that keep the bits the same everywhere. They come after a host's own options, such as
# -ffast-math, and undo them. SHELL: keeps CMake from dropping one that the host gave too. Contraction is
# turned off twice: clang warns if -fno-fast-math has to change it, and some releases then turn it on.
if(NOT MSVC)
  set(MOTE_FLOAT_RULES "SHELL:-ffp-contract=off -fno-fast-math -ffp-contract=off -fno-math-errno")
elseif(CMAKE_C_COMPILER_ID STREQUAL "Clang")
  set(MOTE_FLOAT_RULES "SHELL:/clang:-ffp-contract=off /clang:-fno-fast-math /clang:-ffp-contract=off")
else()
  set(MOTE_FLOAT_RULES /fp:precise)
endif()

# Standard, warnings, and those rules.
function(mote_configure target)
  set_target_properties(${target} PROPERTIES C_STANDARD 11 C_STANDARD_REQUIRED ON C_VISIBILITY_PRESET hidden)
  target_compile_options(${target} PRIVATE ${MOTE_FLOAT_RULES})
  if(MSVC)
    target_compile_options(${target} PRIVATE /W3 /utf-8 $<$<BOOL:${MOTE_WERROR}>:/WX>)
    target_compile_definitions(${target} PRIVATE _CRT_SECURE_NO_WARNINGS)
  else()
    target_compile_options(${target} PRIVATE
      -Wall -Wextra -Wpedantic -Wshadow -Wvla -Wno-missing-field-initializers
      $<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes> $<$<BOOL:${MOTE_WERROR}>:-Werror>)
  endif()
endfunction()

# A host with no build type has not asked for slow code, so Mote is optimized unless the host's options name a level.
function(mote_optimize_by_default target)
  get_directory_property(options COMPILE_OPTIONS)
  string(GENEX_STRIP "${options}" options)
  if(NOT " ${CMAKE_C_FLAGS};${options}" MATCHES "[ ;][-/]O")
    target_compile_options(${target} PRIVATE $<$<CONFIG:>:$<IF:$<BOOL:${MSVC}>,/O2,-O3>>)
  endif()
endfunction()

function(mote_configure_library target)
  mote_configure(${target})
  mote_optimize_by_default(${target})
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
