/* The builder turns the objects of a file into graphs, one stage of one emitter at a time. Modules are written
 * against this header. No function here fails: it reports a problem, returns something harmless, and lets the rest of
 * the file be checked. */
#ifndef MOTE_EFFECT_BUILDER_H
#define MOTE_EFFECT_BUILDER_H

#include "assets/assets.h"
#include "base/numbers.h"
#include "base/words.h"
#include "document/document.h"
#include "effect/effect.h"
#include "effect/field.h"
#include "effect/problems.h"
#include "program/calls.h"
#include "program/curves.h"

/* A number or a vector. All three nodes of a number are the same; a pair repeats its first as its third. */
typedef struct {
    node c[3];
    int count;
} term;

static inline term number_term(node n) {
    return (term){{n, n, n}, 1};
}

static inline term vector_term(node x, node y, node z) {
    return (term){{x, y, z}, 3};
}

/* The instance's frame; the world; and the world measured from its origin, where particles are kept. */
typedef enum { SPACE_LOCAL, SPACE_WORLD, SPACE_SCENE } space;

typedef enum {
    STAGE_SETTING, /* there is no particle */
    STAGE_INIT,
    STAGE_UPDATE,
    STAGE_LOOK /* particles are read, and not changed */
} stage;

/* Slots for what a particle may hold beyond its attributes. Variables and modules' memories follow. */
enum {
    SLOT_SPIN_ACCELERATION = ATTRIBUTE_SLOTS,
    SLOT_INDEX,
    SLOT_COUNT,
    SLOT_KEY,
    SLOT_STRIP,
    SLOT_WRAPS,
    SLOT_TRAIL_START,
    SLOT_SCALE,                    /* the instance's, at its birth */
    SLOT_DRIFT,                    /* how fast modules other than forces are moving it */
    SLOT_HEADING = SLOT_DRIFT + 3, /* its velocity and drift when it last moved */
    SLOT_BASIS = SLOT_HEADING + 3, /* the instance's x and y axes at its birth */
    SLOT_VARIABLES = SLOT_BASIS + 6,
    MAX_SLOTS = SLOT_VARIABLES + 4 * MAX_LIST
};

typedef struct {
    /* For the whole emitter. A slot that is the same for every particle has no column. */
    bool changes, is_read; /* after birth */
    bool is_braked;        /* it is part of a turn that contact slows */
    int column;
    float low, high; /* equal, without a column */

    /* For this stage. */
    node value, loaded;
} slot;

typedef struct {
    const char *name;
    int slot, components;
    const mote_node *value;
} variable;

/* What is known of an emitter before any is compiled, since parents and children refer to each other. */
typedef struct {
    const mote_node *object;
    emitter *made;
    variable *variables;
    int variable_count;
    name_table variable_names;
    ARRAY(const mote_node *) alive_events; /* its children's */
    bool lacks_parents;                    /* one of its events was refused */
} emitter_outline;

typedef struct {
    const char *name;
    size_t length;
    term value;
} local;

typedef struct {
    const void *source;
    const void *table;
} zone_table;

/* When, within a step, the fields that are being read are sampled. */
typedef struct {
    node ago, younger; /* the seconds that times, and the age, are set back by from the step's end */
    bool is_middle;    /* they stand for the whole step, so a curve that changes quickly gives its mean */
    bool is_swept;     /* the instance's frame and the parameters are those of `sweep` */
    sweep_moment sweep;
} moment;

enum { MAX_LOCALS = 128 };

typedef struct builder {
    /* For the whole effect. */
    mote_effect *effect;
    const mote_effect_options *options;
    problem_list problems;
    mote_assets assets;
    graph graph;
    emitter_outline *outlines;
    bool *parameter_used;
    const struct module_type *host_modules;
    ARRAY(zone_table) zone_tables;

    /* For one emitter. */
    emitter_outline *outline;
    slot slots[MAX_SLOTS];
    int slot_count;
    int variables_in_scope;
    variable parent_variables[MAX_LIST]; /* that it reads, with slots from 0 */
    int parent_variable_count;
    const mote_node *first_use_of_progress;
    bool can_rest;  /* on a collider */
    bool surveying; /* stages are built only to learn which slots they use */

    /* For one stage. */
    stage stage;
    motion_mode mode;
    moment now;
    bool reads_moment; /* something has been read that depends on `now` */
    node age, dt;
    node braking;             /* the share of its spin and tumble that a particle loses in this step */
    space space, home;        /* that position and velocity are in now, and are kept in */
    term at_home[2], away[2]; /* those two, as they were when they left home */
    term previous;            /* the position at the step's start, at home */
    ARRAY(graph_root) roots;
    ARRAY(node) collider_arguments;
    collider colliders[MAX_LIST];
    int collider_count;
    node stretches[MAX_LIST]; /* of each drawing */
    int heavy_operations;     /* what its calls are worth, in plain operations */

    /* For one module. */
    const mote_node *object;
    uint32_t salt;
    int memory_slot;
    bool in_update_list, parent_is_self;
    local locals[MAX_LOCALS];
    int local_count;

    /* For one value. */
    const field *field;
    bool in_hsl;
    const mote_node *formula; /* NULL in a module's own code */
    size_t formula_at;
} builder;

#define EACH_MEMBER(member, of)                                                                                        \
    for (const mote_node *member = (of) ? (of)->first : NULL; member; (member) = (member)->next)

#define refuse(b, at, ...) mote_problem(&(b)->problems, MOTE_ERROR_INPUT, (at)->start, __VA_ARGS__)
#define refuse_key(b, at, ...) mote_problem(&(b)->problems, MOTE_ERROR_INPUT, (at)->key_start, __VA_ARGS__)
#define warn(b, at, ...) mote_problem(&(b)->problems, MOTE_OK, (at)->start, __VA_ARGS__)

static inline node constant(builder *b, double value) {
    return mote_graph_constant(&b->graph, (float)value);
}

static inline bool builder_gave_up(const builder *b) {
    return b->problems.errors >= MAX_PROBLEMS || b->problems.out_of_memory || b->graph.out_of_memory ||
           b->graph.too_large;
}

/* stage.c: starting a graph, and linking programs from it. */

void mote_stage_start(builder *b, stage kind, motion_mode mode);
node mote_input(builder *b, input_source source, int index);
term mote_input_vector(builder *b, input_source source, int index);
node mote_particle_key(builder *b);
node mote_draw(builder *b, uint32_t salt); /* from 0 up to 1 */
node mote_lived_age(builder *b);           /* which stops at death */
moment mote_middle_of_step(builder *b);
moment mote_swept_moment(builder *b, sweep_moment which);
void mote_add_collider_arguments(builder *b, term value, int count);
void mote_add_root(builder *b, node value, int column);
void mote_add_outputs(builder *b, const node *values, int count);
program mote_link(builder *b); /* from the roots added since the last one */

/* spaces.c */

term mote_convert_point(builder *b, term point, space from, space to);
term mote_convert_vector(builder *b, term vector, space from, space to);
node mote_space_ratio(builder *b, space from, space to); /* what a length is multiplied by */
node mote_birth_scale(builder *b); /* what a particle's sizes and accelerations are multiplied by, at home */
void mote_enter_space(builder *b, space wanted);

/* slots.c: a particle's attributes, in the present space. */

void mote_slots_start(builder *b);
term mote_read_slots(builder *b, int first, int components);
term mote_read_turn(builder *b, int first, int components); /* the same but for whole turns, and smooth at any age */
void mote_write_slots(builder *b, int first, int components, term value);
void mote_write_checked(builder *b, int first, int components, term value); /* finite, and within its range */

void mote_note_uses(builder *b);
void mote_store_changes(builder *b);
void mote_store_birth(builder *b); /* also gives the slots their columns */

/* names.c and functions.c: what the words of a formula mean. */

typedef enum { SCOPE_PLAIN, SCOPE_PARTICLE, SCOPE_PARENT, SCOPE_EVENT } name_scope;

typedef struct {
    name_scope scope;
    const char *text;
    size_t length;
} formula_name;

term mote_name_value(builder *b, formula_name name);
void mote_name_assign(builder *b, formula_name name, term value);
void mote_define(builder *b, const char *name, term value); /* a local, for modules' code */
term mote_apply(builder *b, operation op, const term *operands, int count);
term mote_in_model(builder *b, term color); /* as hue, saturation and lightness, if the field is read so */
term mote_call_function(builder *b, formula_name name, const term *arguments, int count);

/* periods.c: the same value but for whole periods, and smooth however large a time in it grows. One that has no such
 * time comes back as it is. */

term mote_drop_periods(builder *b, term value, double period);

/* formula.c. Modules' own code is the same language, with locals and a few more names. */

term mote_formula(builder *b, const mote_node *string);
void mote_formula_run(builder *b, const mote_node *string);
term mote_code(builder *b, const char *code); /* statements, and then perhaps an expression for its value */
size_t mote_name_length(const char *text);    /* of the name that starts it; 0 if none does */
uint32_t mote_formula_offset(const builder *b);
#define refuse_formula(b, ...) mote_problem(&(b)->problems, MOTE_ERROR_INPUT, mote_formula_offset(b), __VA_ARGS__)

/* values.c: the forms of a value. */

term mote_value(builder *b, const mote_node *value, const field *of, uint32_t salt);
bool mote_literal(const mote_node *value, double *number); /* a number, perhaps in quotes */

/* fields.c: objects, by their tables. */

bool mote_expect(builder *b, const mote_node *value, mote_node_type type, const char *what);
bool mote_expect_list(builder *b, const mote_node *value, int most, const char *what);
const mote_node *mote_text(builder *b, const mote_node *object, const char *key); /* NULL unless it is a string */
bool mote_check_object(builder *b, const mote_node *object, const char *what, const field *table, const field *more);
const field *mote_field_named(const field *table, const char *name);
term mote_read_field(builder *b, const mote_node *object, const field *of);
int mote_read_choice(builder *b, const mote_node *object, const field *table, const char *name); /* or a boolean */
void mote_bind_fields(builder *b, const mote_node *object, const field *table);
/* Each of these starts a stage of its own. */
setting mote_read_setting(builder *b, const mote_node *object, const field *of, int component);
double mote_read_constant(builder *b, const mote_node *object, const field *table, const char *name, int component);

#endif
