# What the tests with the label "threads" need, so that ThreadSanitizer's build can leave out the rest.
add_custom_target(threads_tests)
add_dependencies(threads_tests golden)

# Other targets run only the tests that need no library of the target's.
if(CMAKE_CROSSCOMPILING)
  add_subdirectory(golden)
  add_subdirectory(platform)
  return()
endif()

find_package(PkgConfig REQUIRED)
pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

# mote_test(NAME SOURCE... [LIBRARIES LIBRARY...] [LABELS LABEL...]) is one cmocka program, run in its build folder.
# The label "threads" marks those that also run under ThreadSanitizer.
function(mote_test name)
  cmake_parse_arguments(test "" "" "LIBRARIES;LABELS" ${ARGN})
  add_executable(test_${name} ${test_UNPARSED_ARGUMENTS})
  mote_configure(test_${name})
  target_include_directories(test_${name} PRIVATE ${PROJECT_SOURCE_DIR}/tests ${PROJECT_SOURCE_DIR}/src)
  target_compile_definitions(test_${name} PRIVATE MOTE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  target_link_libraries(test_${name} PRIVATE mote::core PkgConfig::CMOCKA ${test_LIBRARIES})
  add_test(NAME ${name} COMMAND test_${name})
  set_tests_properties(${name} PROPERTIES LABELS "${test_LABELS}")
  if("threads" IN_LIST test_LABELS)
    add_dependencies(threads_tests test_${name})
  endif()
endfunction()

# Each folder tests one part, and skips itself when that part is not built.
file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(list IN LISTS lists)
  get_filename_component(folder ${list} DIRECTORY)
  add_subdirectory(${folder})
endforeach()
