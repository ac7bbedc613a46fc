/* A tree as JSON5, laid out as a person would. */
#ifndef MOTE_IMPORT_PRINT_H
#define MOTE_IMPORT_PRINT_H

#include "import/json.h"

/* Appends the text, with a line end. With `stand_ins`, each asset is replaced by a built-in one. */
bool mote_json_print(mote_importer *importer, const mote_json *value, bool stand_ins, mote_bytes *out);

#endif
