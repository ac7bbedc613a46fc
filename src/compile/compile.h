/* The steps from a document to an effect. */
#ifndef MOTE_COMPILE_COMPILE_H
#define MOTE_COMPILE_COMPILE_H

#include "compile/tables.h"
#include "modules/module.h"

typedef struct {
    const module_type *type;
    const mote_node *object;
    uint32_t salt;
    space space;
} module_use;

typedef struct {
    module_use uses[MAX_LIST];
    int count;
} module_list;

typedef struct {
    const mote_node *object; /* NULL for the default */
    sprite_facing facing;
    int texture_count;
} draw_plan;

/* One emitter, while it is compiled. */
typedef struct {
    module_list init, update;
    draw_plan draws[MAX_LIST];
    drawing *drawings;
    bool draws_heading, draws_rotation, draws_ribbon;
} emitter_plan;

/* A copy in the effect; "" for NULL, or when memory runs out. */
const char *mote_keep_text(builder *b, const char *text);

/* Whether a key can name a parameter or a variable, and is not among `names` yet. It is then added. */
bool mote_declare(builder *b, const mote_node *member, name_table *names, int number);

void mote_compile_parameters(builder *b, const mote_node *object);
void mote_compile_preview(builder *b, const mote_node *object);

/* Names the emitters, ties children to parents, and orders them. Returns false if they cannot be ordered. */
bool mote_outline_emitters(builder *b, const mote_node *list);

/* These work on b->outline. Parents must be compiled before their children. */
void mote_compile_emitter(builder *b, emitter_plan *plan);
void mote_compile_emission(builder *b);
void mote_read_drawings(builder *b, emitter_plan *plan);
void mote_compile_update(builder *b, const emitter_plan *plan);
void mote_compile_looks(builder *b, const emitter_plan *plan);

/* Runs entry `index` of a list, in its own space. */
void mote_run_use(builder *b, const module_list *list, int index);
void mote_start_use(builder *b, const module_list *list, int index); /* the same, but its locals stay defined */

#endif
