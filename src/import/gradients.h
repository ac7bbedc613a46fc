/* Colours that change, as values of an effect. */
#ifndef MOTE_IMPORT_GRADIENTS_H
#define MOTE_IMPORT_GRADIENTS_H

#include "import/curves.h"

typedef struct {
    double time, color[3];
} mote_color_stop;

/* Straight lines between stops. With none it is white, and with no keys of alpha it is solid. */
typedef struct {
    ARRAY(mote_color_stop) stops;
    mote_hermite alpha;
} mote_gradient;

/* With `jumps`, the colour before it holds until then. */
void mote_gradient_add(mote_importer *importer, mote_gradient *gradient, mote_color_stop stop, bool jumps);

mote_gradient mote_plain_gradient(mote_importer *importer, const double rgba[4]);
void mote_gradient_at(mote_gradient gradient, double time, double rgba[4]);

/* The greatest channel of any stop, or 1 if that is more. What is above 1 has to become a draw's intensity. */
double mote_gradient_brightness(mote_gradient gradient);

/* A colour, or a curve of them, divided by `brightness`. */
mote_json *mote_gradient_json(mote_importer *importer, mote_gradient gradient, double brightness, mote_over over);

/* Such as "#ff8000". */
mote_json *mote_color_json(mote_importer *importer, const double color[3], double brightness);

/* The colour; but absent if it is white. */
mote_json *mote_unless_white(mote_json *color);

#endif
