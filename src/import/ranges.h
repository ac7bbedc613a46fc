/* Numbers that are drawn at random, as values of an effect. */
#ifndef MOTE_IMPORT_RANGES_H
#define MOTE_IMPORT_RANGES_H

#include "import/json.h"

/* A number or a vector, picked evenly from around its base. The spread is the whole width. */
typedef struct {
    int count;
    double base[3], spread[3];
} mote_range;

static inline mote_range number_range(double base, double spread) {
    return (mote_range){1, {base}, {fabs(spread)}};
}

mote_range mote_range_scaled(mote_range range, double factor);
bool mote_range_varies(mote_range range);

/* Whether every component is always `value`. */
bool mote_range_is(mote_range range, double value);

/* For a field whose constants must lie within limits. The values still reach as far inside them as they did. */
mote_range mote_range_bounded(mote_range range, double least, double most);

/* A constant, or {base, spread}. */
mote_json *mote_range_json(mote_importer *importer, mote_range range);

/* The same; but absent if it is always `usual`. */
mote_json *mote_range_unless(mote_importer *importer, mote_range range, double usual);

/* A constant, or {min, max}. The ends may be in either order. */
mote_json *mote_json_interval(mote_importer *importer, double a, double b);

/* `a` if the two are alike, or else one draw between them. */
mote_json *mote_json_between(mote_importer *importer, mote_json *a, const mote_json *b);

#endif
