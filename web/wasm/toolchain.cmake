# Clang for WebAssembly with SIMD. Debian's packages: clang lld wasi-libc libclang-rt-14-dev-wasm32.
# Elsewhere, set WASI_CC to the clang of a wasi-sdk.
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_SYSTEM_PROCESSOR wasm32)
if(NOT DEFINED ENV{WASI_CC})
  set(ENV{WASI_CC} clang)
endif()
set(CMAKE_C_COMPILER $ENV{WASI_CC})
set(CMAKE_C_COMPILER_TARGET wasm32-wasi)
set(CMAKE_C_FLAGS_INIT "-msimd128 -mbulk-memory -mnontrapping-fptoint -msign-ext")
