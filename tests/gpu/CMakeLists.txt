# Mesa's llvmpipe runs the compute shaders, and the CPU's machine says what they should give.
if(NOT TARGET mote_offscreen)
  return()
endif()

find_package(OpenGL REQUIRED COMPONENTS OpenGL)
add_library(gpu_twins STATIC twins.c)
mote_configure(gpu_twins)
target_include_directories(gpu_twins PRIVATE ${PROJECT_SOURCE_DIR}/tests ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(gpu_twins PUBLIC mote::core PkgConfig::CMOCKA mote_offscreen OpenGL::OpenGL)

# Most of their time goes on compiling shaders, so the driver is told not to optimise those.
foreach(name modules children drawing host effects scene)
  mote_test(gpu_${name} ${name}.c LIBRARIES gpu_twins LABELS gpu)
  set_tests_properties(gpu_${name} PROPERTIES ENVIRONMENT GALLIVM_PERF=nopt)
endforeach()
set_property(TEST gpu_modules gpu_children gpu_effects APPEND PROPERTY LABELS driver)
target_sources(test_gpu_effects PRIVATE ../core/random_effect.c)
