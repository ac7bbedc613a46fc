# One idea each. The tests run them, and check what they print.
function(mote_example name prints)
  add_executable(example_${name} ${name}.c)
  mote_configure(example_${name})
  target_link_libraries(example_${name} PRIVATE mote::core)
  if(MOTE_TESTS)
    add_test(NAME example_${name} COMMAND example_${name} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
    set_tests_properties(example_${name} PROPERTIES
      PASS_REGULAR_EXPRESSION "${prints}" FAIL_REGULAR_EXPRESSION "error|Sanitizer")
  endif()
endfunction()

mote_example(first "^500 particles, in 1 batch")
mote_example(from_code "cone_velocity.*rate: 400")
mote_example(custom_zone "^4.0 wide and 6.0 high")
mote_example(custom_behaviour "floats at 2.0")
mote_example(steering "^collected 5 coins, with 0 left")
mote_example(game_2d "^its top left is drawn at 124, 164\nit lands at 1196, 300")

add_subdirectory(hosts)
