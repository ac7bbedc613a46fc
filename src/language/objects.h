/* Checking an object of the file by its field table, and reading what needs no graph. */
#ifndef MOTE_LANGUAGE_OBJECTS_H
#define MOTE_LANGUAGE_OBJECTS_H

#include "language/compilation.h"
#include "language/field.h"

/* These refuse a value of another kind. A NULL value gives false, and no problem. */
bool mote_expect(compilation *c, const mote_node *value, mote_node_type type, const char *what);
bool mote_expect_list(compilation *c, const mote_node *value, int most, const char *what);

const mote_node *mote_text(compilation *c, const mote_node *object, const char *key); /* NULL unless it is a string */
bool mote_literal(const mote_node *value, double *number);                            /* a number, perhaps in quotes */

const field *mote_field_named(const field *table, const char *name);

/* Refuses keys that neither table has. Returns whether it is an object with all that it needs. */
bool mote_check_object(compilation *c, const mote_node *object, const char *what, const field *table,
                       const field *more);

/* The index of a word among a field's choices, or -1. */
int mote_find_choice(const field *of, const char *word, size_t length);

/* The index of the choice that a value names; 0 if it is refused. */
int mote_read_word(compilation *c, const mote_node *value, const field *of);

/* The index of a CHOICE, or 0 or 1 for a BOOLEAN. */
int mote_read_choice(compilation *c, const mote_node *object, const field *table, const char *name);

#endif
