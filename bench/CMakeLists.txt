enable_language(CXX)
find_package(PkgConfig REQUIRED)
pkg_check_modules(OSG REQUIRED IMPORTED_TARGET openscenegraph-osgParticle openscenegraph-osg)

add_executable(mote_bench
  main.c measure.c report.c support.c
  sides/engine.c sides/hills.c sides/osg.cpp sides/plain_loop.c sides/stream.c
  rows/engine.c rows/sort.c)
mote_configure(mote_bench)
target_include_directories(mote_bench PRIVATE . ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(mote_bench PRIVATE WORKLOAD_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}/workloads")
target_link_libraries(mote_bench PRIVATE mote::core PkgConfig::OSG)

# The stated baseline is built as most programs are, whatever the kind of build.
set_source_files_properties(sides/plain_loop.c PROPERTIES COMPILE_OPTIONS -O2)

# The renderers' rows need both of them, and the command's OpenGL context.
if(TARGET mote_offscreen)
  target_sources(mote_bench PRIVATE rows/raster.c)
  target_compile_definitions(mote_bench PRIVATE WITH_RENDERERS)
  target_link_libraries(mote_bench PRIVATE mote::raster mote_offscreen)

  add_executable(mote_gpu_bench gpu.c support.c)
  mote_configure(mote_gpu_bench)
  target_include_directories(mote_gpu_bench PRIVATE .)
  target_compile_definitions(mote_gpu_bench PRIVATE WORKLOAD_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}/workloads")
  target_link_libraries(mote_gpu_bench PRIVATE mote::core mote_offscreen)
endif()
