add_executable(mote_reference reference.c)
mote_configure(mote_reference)
target_link_libraries(mote_reference PRIVATE mote::core)

add_test(NAME reference_is_current
  COMMAND sh -c "\"$0\" | diff -u \"$1\" - || { echo 'Run: make reference'; exit 1; }"
          $<TARGET_FILE:mote_reference> ${PROJECT_SOURCE_DIR}/docs/reference.md)
