/* The forms of a value: constants, formulas, vectors, random ranges and choices, and curves. */
#ifndef MOTE_LANGUAGE_VALUES_H
#define MOTE_LANGUAGE_VALUES_H

#include "language/stage.h"

/* Finite, and within the field's range. */
term mote_value(const site *outer, const mote_node *value, const field *of, uint32_t salt);

/* The alpha that goes with a colour: the same draws and curves, over the alphas of the colours that it is written with.
 */
node mote_value_alpha(const site *outer, const mote_node *value, const field *of, uint32_t salt);

#endif
