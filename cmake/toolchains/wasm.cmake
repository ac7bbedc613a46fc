# WebAssembly as the npm package builds it, whose tests run under Node's WASI.
include(${CMAKE_CURRENT_LIST_DIR}/../../web/wasm/toolchain.cmake)
set(CMAKE_EXE_LINKER_FLAGS_INIT -Wl,--stack-first,-z,stack-size=1048576)
set(CMAKE_CROSSCOMPILING_EMULATOR node --no-warnings ${CMAKE_CURRENT_LIST_DIR}/run-wasi.mjs)
