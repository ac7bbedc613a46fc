/* The constant expressions that presets are made of. Anything else is unknown, and is never run. */
#ifndef MOTE_IMPORT_VALUES_H
#define MOTE_IMPORT_VALUES_H

#include "import/presets/tokens.h"

typedef enum { SCRIPT_UNKNOWN, SCRIPT_NUMBER, SCRIPT_LIST, SCRIPT_VECTOR, SCRIPT_TWEEN } mote_script_kind;

typedef struct mote_script_value {
    mote_script_kind kind;
    int count;
    double number;                                /* also true, false, and constants such as Type.CUBE */
    const struct mote_script_value *first, *next; /* a list's members, or a constructor's arguments */
} mote_script_value;

/* Reads as far as it understands. If the value is unknown, the scanner is anywhere in it. It fails only for want of
 * memory. */
bool mote_script_evaluate(mote_importer *importer, mote_scanner *scanner, mote_script_value *value);

#endif
