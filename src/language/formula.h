/* Formulas. Those of a file and Mote's own code have one grammar, and differ in what their names mean. */
#ifndef MOTE_LANGUAGE_FORMULA_H
#define MOTE_LANGUAGE_FORMULA_H

#include "language/bindings.h"

/* A file's formula: an expression, or statements. */
term mote_formula(const site *at, const mote_node *string);
void mote_formula_run(const site *at, const mote_node *string);

/* Mote's own code: statements, and then perhaps an expression for its value.
 *
 *     term speed = COMPUTE(at, "let travel = end - start; length(travel) / dt", GIVEN(start), GIVEN(end));
 */
#define COMPUTE(at, code, ...) mote_compute(at, code, BINDINGS(__VA_ARGS__))
term mote_compute(const site *at, const char *code, const binding *given, int count);

/* The same, for code that needs only built-in names. */
static inline term compute(const site *at, const char *code) {
    return mote_compute(at, code, NULL, 0);
}

/* The same, but what the code declares is left in `names`. */
term mote_run_code(const site *at, const char *code, binding_list *names);

/* A colour as the site's field reads it: as it is, or as hue, saturation and lightness. */
term mote_in_model(const site *at, term color);

#endif
