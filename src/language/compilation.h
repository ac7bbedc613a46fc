/* What lasts while one effect is compiled.
 *
 * No step of the compiler fails. It reports a problem, returns something harmless, and lets the rest of the file be
 * checked. */
#ifndef MOTE_LANGUAGE_COMPILATION_H
#define MOTE_LANGUAGE_COMPILATION_H

#include "assets/assets.h"
#include "base/lean.h"
#include "base/numbers.h"
#include "base/words.h"
#include "document/document.h"
#include "effect/effect.h"
#include "language/problems.h"
#include "program/graph.h"

typedef struct {
    const char *name;
    int slot, components;
    const mote_node *value;
} variable;

/* What others may know of an emitter, since parents and children refer to each other. */
typedef struct {
    const mote_node *object;
    emitter *made;
    variable *variables;
    int variable_count;
    name_table variable_names;
    ARRAY(const mote_node *) alive_events; /* its children's */
    bool lacks_parents;                    /* one of its events was refused */
} emitter_outline;

/* A table that was made from an asset, and serves every zone that names the asset. */
typedef struct {
    const void *source;
    const struct weighted_table *table;
} zone_table;

typedef struct {
    mote_effect *effect;
    const mote_effect_options *options;
    const struct module_catalogue *modules;
    problem_list problems;
    mote_assets assets;
    emitter_outline *outlines;
    bool *parameter_used;
    ARRAY(zone_table) zone_tables;

    /* Each stage has these in turn. The graph also records for everyone that memory has run out. */
    graph graph;
    ARRAY(graph_root) roots;
} compilation;

#define EACH_MEMBER(member, of)                                                                                        \
    for (const mote_node *member = (of) ? (of)->first : NULL; member; (member) = (member)->next)

#define refuse(c, at, ...) mote_problem(&(c)->problems, MOTE_ERROR_INPUT, (at)->start, __VA_ARGS__)
#define refuse_key(c, at, ...) mote_problem(&(c)->problems, MOTE_ERROR_INPUT, (at)->key_start, __VA_ARGS__)
#define warn(c, at, ...) mote_problem(&(c)->problems, MOTE_OK, (at)->start, __VA_ARGS__)

/* Passes on a failure to read an asset, placed at the value that named it. */
static inline void refuse_asset(compilation *c, const mote_node *at, const mote_error *error) {
    mote_problem(&c->problems, error->status, at->start, "%s", error->message);
}

/* NULL on failure. An error or a warning is placed at `offset` in the text. */
const mote_image *mote_load_image(compilation *c, const char *source, uint32_t offset);

static inline bool has_given_up(const compilation *c) {
    return c->problems.errors >= MAX_PROBLEMS || c->problems.out_of_memory || graph_has_failed(&c->graph);
}

static inline mote_pass pass_of(const compilation *c) {
    return HAS_PASSES ? c->options->pass : MOTE_PASS_COLOR;
}

/* Zeroed memory that the effect keeps, or NULL. */
void *mote_keep(compilation *c, size_t count, size_t size);

/* A copy in the effect; "" for NULL, or when memory runs out. */
const char *mote_keep_text(compilation *c, const char *text);

/* Zeroed memory that must be given back, or NULL. */
void *mote_borrow(compilation *c, size_t count, size_t size);
void mote_give_back(compilation *c, void *memory);

/* Frees all but the effect and the problems. */
void mote_compilation_free(compilation *c);

#endif
