# mote_fuzz(NAME [LIBRARY...]) builds NAME.c. With MOTE_FUZZ it is a libFuzzer program. Without, it only replays the
# files that it is given, which any compiler can build. Either way, a test runs it on corpus/NAME.
function(mote_fuzz name)
  add_executable(fuzz_${name} ${name}.c)
  mote_configure(fuzz_${name})
  target_include_directories(fuzz_${name} PRIVATE ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(fuzz_${name} PRIVATE mote::core ${ARGN})
  if(MOTE_FUZZ)
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  else()
    target_sources(fuzz_${name} PRIVATE support/replay.c)
  endif()
  file(GLOB corpus CONFIGURE_DEPENDS corpus/${name}/*)
  if(NOT corpus)
    message(FATAL_ERROR "The fuzz target ${name} needs at least one file in fuzz/corpus/${name}")
  endif()
  add_test(NAME fuzz_${name} COMMAND fuzz_${name} ${corpus})
endfunction()

