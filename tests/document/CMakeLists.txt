mote_test(document_parse parse.c)
mote_test(document_edit edit.c)
mote_test(document_properties properties.c)

# These functions are private, so a shared core would not export them.
mote_test(decimal decimal.c ${PROJECT_SOURCE_DIR}/src/base/decimal.c)
