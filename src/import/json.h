/* The tree of an effect that is being written.
 *
 *     mote_json *life = mote_json_of(importer, "{min: %g, max: %g}", shortest, longest);
 *     mote_json_add(importer, init, "{type: 'life', value: %v}", life);
 *
 * NULL stands for a value that is absent, and is what every function gives after a failure. A member that is absent, or
 * is an empty list or object, is left out of what would hold it. So a default is left out by passing NULL. */
#ifndef MOTE_IMPORT_JSON_H
#define MOTE_IMPORT_JSON_H

#include "base/decimal.h"
#include "import/importer.h"

typedef enum { JSON_BARE, JSON_STRING, JSON_LIST, JSON_OBJECT } mote_json_kind;

typedef struct mote_json {
    mote_json_kind kind;
    bool is_tall;         /* each member is printed on its own line, even if all would fit on one */
    const char *text;     /* a number, true or false as it is printed; or a string's value */
    const char *stand_in; /* for a string that names an asset, a built-in one that needs no reading */
    const char *key;
    struct mote_json *first, *last, *next;
} mote_json;

/* Builds a value from a pattern, which is JSON5 with bare keys, single quotes and no escapes. In place of a value:
 *
 *     %g  a double, to six digits     %s  a string, absent if NULL    %v  a const mote_json *
 *     %d  an int                      %b  a bool, absent if false
 *
 * In place of a key, %s; and in place of a member, ...%v for all the members of another list or object. */
mote_json *mote_json_of(mote_importer *importer, const char *pattern, ...);

/* Adds the pattern's members, such as "rate: %g, loop: true" or "[0, %v]", to the end of an object or a list. */
void mote_json_add(mote_importer *importer, mote_json *container, const char *members, ...);

/* A string that holds a formula. The pattern is text with %g, %d, %s, and %v for a number, a vector or another formula,
 * which gets brackets if it needs them. */
mote_json *mote_formula_of(mote_importer *importer, const char *pattern, ...);

/* One number if `count` is 1, else a list. */
mote_json *mote_json_numbers(mote_importer *importer, const double *numbers, int count);

/* A number as it is printed. Six digits hide the noise of a float that was stored as a double; whole ones keep nine. */
mote_decimal mote_number_text(double number);

/* Whether the two would be printed alike. */
bool mote_json_equal(const mote_json *a, const mote_json *b);

#endif
