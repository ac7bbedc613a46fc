/* What a name means in Mote's own code. The code sees the terms that were bound for it, those that it declares with
 * `let`, and the built-in names. Any other name is an error, whether it is read or assigned to. */
#ifndef MOTE_LANGUAGE_BINDINGS_H
#define MOTE_LANGUAGE_BINDINGS_H

#include "language/identifier.h"

typedef struct {
    const char *name;
    term value;
    term *result; /* if set, this holds the value, and the code may assign to it */
} binding;

/* Bindings for C variables, under their own names. */
#define GIVEN(variable)                                                                                                \
    { #variable, variable }
#define RESULT(variable)                                                                                               \
    { #variable, .result = &(variable) }
#define MEMBER_RESULT(owner, member)                                                                                   \
    { #member, .result = &(owner).member }

/* An array and its length, as two arguments. */
#define BINDINGS(...) (const binding[]){__VA_ARGS__}, COUNT_OF(((const binding[]){__VA_ARGS__}))

enum { MAX_BINDINGS = 64 };

/* It points into itself once code has run, so it must not be copied then. */
typedef struct {
    binding items[MAX_BINDINGS];
    int count;
} binding_list;

/* A later binding hides an earlier one of its name. */
void mote_bind_all(binding_list *names, const binding *more, int count);
#define BIND(names, ...) mote_bind_all(names, BINDINGS(__VA_ARGS__))

const binding *mote_find_binding(const binding_list *names, identifier name); /* or NULL */

/* The name must have been bound. */
term mote_bound(const binding_list *names, const char *name);

term mote_code_read(const site *at, const binding_list *names, identifier name);
void mote_code_assign(const site *at, const binding_list *names, identifier name, term value);

/* For `let`, here and in a file's formulas. Only a file may hide a built-in name, so that new ones do not break it. */
void mote_declare_local(const site *at, binding_list *names, identifier name, term value);

#endif
