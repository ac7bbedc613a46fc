# mote.wasm, the player, which must stay within 200 KB gzipped. So it is compiled apart from the other engines. The sizes
# here are about what each measure saves of that, with LLVM 14 and Binaryen 108.

get_target_property(sources mote_core SOURCES)
get_target_property(kernels mote_core_wasm SOURCES)
list(FILTER sources INCLUDE REGEX "\\.c$")
list(FILTER sources EXCLUDE REGEX "/src/(gpu/[^/]*|preview/[^/]*|base/pool.c|compile/schema.c)$")
add_library(lean OBJECT ${glue} lean.c ${sources} ${kernels})
mote_configure(lean)
target_include_directories(lean PRIVATE $<TARGET_PROPERTY:mote_core,INCLUDE_DIRECTORIES>)
set_source_files_properties(${kernels} PROPERTIES COMPILE_DEFINITIONS WIDE_WASM)

# 10 KB: no words for the schema, and nothing that JavaScript cannot ask for. See src/base/lean.h.
target_compile_definitions(lean PRIVATE MOTE_LEAN)

# lean.sh alone optimizes all but the hot kernels.
set(cold ${sources} ${kernels})
list(REMOVE_ITEM cold ${hot})
set_source_files_properties(${cold} PROPERTIES COMPILE_OPTIONS "-Xclang;-disable-llvm-passes")
set_source_files_properties(${hot} PROPERTIES COMPILE_OPTIONS "-O2;-mllvm;-unroll-runtime=false")
add_custom_command(OUTPUT lean.o COMMAND ${CMAKE_CURRENT_LIST_DIR}/lean.sh lean.o $<TARGET_OBJECTS:lean>
  DEPENDS lean.sh lean $<TARGET_OBJECTS:lean> COMMAND_EXPAND_LISTS)

# 2 KB: the engine never prints a float with printf.
add_executable(mote lean.o)
set_target_properties(mote PROPERTIES LINKER_LANGUAGE C)
target_link_libraries(mote PRIVATE c-printscan-no-floating-point)

# 3 KB: the passes of wasm-opt -Oz, without those that help only before gzip, such as cutting the zeros out of the data.
# --dealign makes the hint of alignment in each load and store the same.
set(simplify
  --ssa-nomerge --dce --remove-unused-names --remove-unused-brs --optimize-instructions --precompute-propagate
  --optimize-added-constants-propagate --code-pushing --simplify-locals-nostructure --vacuum --reorder-locals
  --remove-unused-brs --merge-locals --coalesce-locals --simplify-locals --vacuum --reorder-locals --coalesce-locals
  --reorder-locals --vacuum --code-folding --merge-blocks --remove-unused-brs --remove-unused-names --merge-blocks
  --precompute-propagate --optimize-instructions --rse --vacuum)
set(inline_tiny --inlining --always-inline-max-function-size=6 --one-caller-inline-max-function-size=20)
set(levels --optimize-level=2 --shrink-level=2)
finish_engine(mote ${levels} ${simplify} ${inline_tiny} ${simplify} --dealign --duplicate-function-elimination
  --remove-unused-module-elements --generate-stack-ir --optimize-stack-ir)

# 3.5 KB: functions that are alike lie side by side.
add_custom_command(TARGET mote POST_BUILD
  COMMAND node ${root}/web/scripts/order-functions.js mote.wasm mote.wat
  COMMAND ${wasm_opt} ${levels} --generate-stack-ir --optimize-stack-ir mote.wat -o mote.wasm)
