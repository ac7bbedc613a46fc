/* Reading an object's fields as terms, or as settings. */
#ifndef MOTE_LANGUAGE_FIELDS_H
#define MOTE_LANGUAGE_FIELDS_H

#include "language/bindings.h"

/* A field of the site's object, or its default. */
term mote_read_field(const site *at, const field *of);

/* For a field that is WITH_ALPHA. */
term mote_read_alpha(const site *at, const field *of);

/* Binds each field of the table that is a term, under its own name. */
void mote_bind_fields(const site *at, const field *table, binding_list *names);

/* An object whose fields belong to no one particle. Each is read in a stage of its own. */
typedef struct {
    compilation *c;
    emitter_layout *layout; /* NULL outside an emitter */
    const mote_node *object;
    const field *table;
    uint32_t salt;
} setting_source;

setting mote_read_setting(const setting_source *from, const char *name, int component);

/* For a field that is FIXED. */
static inline double read_constant(const setting_source *from, const char *name, int component) {
    return mote_read_setting(from, name, component).constant;
}

/* The same for a value that no object holds. Returns how many components it has. */
int mote_read_fixed(compilation *c, const mote_node *value, const field *of, float out[3]);

#endif
