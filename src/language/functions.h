/* The functions of formulas. Most are formulas themselves, of their arguments a, b and c. */
#ifndef MOTE_LANGUAGE_FUNCTIONS_H
#define MOTE_LANGUAGE_FUNCTIONS_H

#include "language/identifier.h"

enum { MAX_ARGUMENTS = 3 };

typedef struct {
    const char *name;
    int arguments;
    operation op; /* applied to each component, unless there is code or a `build` */
    const char *code;
    term (*build)(const site *at, identifier name, const term *arguments);
    double period; /* after which it repeats, or 0 */
} function;

/* NULL, with a problem, unless there is such a function and it takes `count` arguments. */
const function *mote_find_function(const site *at, identifier name, int count);

/* The function of an operator that is not one operation, such as "%". */
const function *mote_operator_function(const char *symbol);

/* For a function that has no code. */
term mote_apply_function(const site *at, identifier name, const function *called, const term *arguments);

#endif
