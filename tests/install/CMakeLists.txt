# These need every part, and the tools of a Debian system.
foreach(target mote mote_raster mote_gl mote_media mote_import)
  if(NOT TARGET ${target})
    return()
  endif()
endforeach()
if(NOT MOTE_INSTALL OR NOT EXISTS /etc/debian_version)
  return()
endif()

foreach(way static shared fetch plain package)
  add_test(NAME install_${way} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check.sh ${way} ${PROJECT_BINARY_DIR})
  set_tests_properties(install_${way} PROPERTIES LABELS install)
endforeach()
# These compile the libraries again. In a new build folder, a cost is what makes them start first.
set_tests_properties(install_shared install_fetch PROPERTIES COST 100)
# Both write the build folder's install_manifest.txt.
set_tests_properties(install_static install_package PROPERTIES RESOURCE_LOCK manifest)

add_test(NAME float_rules COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/float_rules/check.sh)
set_tests_properties(float_rules PROPERTIES LABELS install SKIP_RETURN_CODE 77)
