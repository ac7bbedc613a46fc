/* An effect and its emitters while they are put together. Their parts may be filled in any order. */
#ifndef MOTE_IMPORT_DRAFT_H
#define MOTE_IMPORT_DRAFT_H

#include "import/json.h"

typedef struct {
    mote_importer *importer;
    mote_json *keys;             /* an object, for name, space and capacity */
    mote_json *variables, *emit; /* objects */
    mote_json *init, *update, *draws;
} mote_emitter_draft;

typedef struct {
    mote_importer *importer;
    mote_json *keys, *preview; /* objects; the first is for prewarm and the like */
    mote_json *emitters;
    mote_memo emitter_names;
    bool has_path, has_floor; /* in its preview */
} mote_effect_draft;

mote_effect_draft mote_effect_begin(mote_importer *importer);

/* `wanted`, made safe and unlike the name of any other emitter of the effect. */
const char *mote_emitter_name(mote_effect_draft *effect, const char *wanted);

/* The name may be NULL. */
mote_emitter_draft mote_emitter_begin(mote_importer *importer, const char *name);

/* Adds a module that has only a value, unless that is absent. */
void mote_add_init(mote_emitter_draft *emitter, const char *type, const mote_json *value);
void mote_add_update(mote_emitter_draft *emitter, const char *type, const mote_json *value);

/* Adds a `formula` module to the emitter's `init` or `update`, unless the code is absent. */
void mote_add_code(mote_importer *importer, mote_json *modules, const mote_json *code);

/* A draw with no keys is a plain sprite. */
void mote_add_draw(mote_emitter_draft *emitter, const mote_json *draw);

/* What a formula should say for a value: the value itself if it is a constant or a formula, or else a new variable. */
mote_json *mote_as_operand(mote_emitter_draft *emitter, const char *name, mote_json *value);

void mote_emitter_finish(mote_effect_draft *effect, const mote_emitter_draft *emitter);

/* Gives an effect in the xy plane a parallel camera that holds it, by playing it. Call it last before finishing. */
void mote_frame_flat_effect(mote_effect_draft *effect);

/* Adds the effect to the result, under the comment "Imported from ORIGIN." */
bool mote_effect_finish(const mote_effect_draft *effect, const char *origin);

#endif
