/* A stage is one graph while it grows: a birth, a step, a look or a setting. There is one at a time. */
#ifndef MOTE_LANGUAGE_STAGE_H
#define MOTE_LANGUAGE_STAGE_H

#include "language/field.h"
#include "language/layout.h"
#include "language/term.h"

/* The instance's frame; the world; and the world measured from its origin, where particles are kept. */
typedef enum { SPACE_LOCAL, SPACE_WORLD, SPACE_SCENE } space;

typedef enum {
    STAGE_SETTING, /* there is no particle */
    STAGE_INIT,
    STAGE_UPDATE,
    STAGE_LOOK /* particles are read, and not changed */
} stage_kind;

/* Beyond this many seconds, a float clock means nothing. Knowing a bound spares checks for overflow. */
#define LONGEST_AGE 1e12F

typedef struct {
    compilation *c;
    graph *g;
    emitter_layout *layout; /* NULL for a setting that belongs to no emitter */
    stage_kind kind;
    motion_mode mode;
    node age, dt;
    int call_cost;         /* what its calls are worth, in plain operations */
    unsigned moment_reads; /* counts the reads that depend on their site's moment */

    struct pixel *pixel; /* while one is being shaded */
    node along;          /* the place along a strip, while its values are read; else NO_NODE */

    /* The particle, as far as the stage has got. */
    bool is_placed;           /* until `init` is over, its position is an offset from an anchor */
    space space, home;        /* that position and velocity are in now, and are kept in */
    term at_home[2], away[2]; /* those two, as they were when they left home */
    term previous;            /* the position at the step's start, at home */
    struct {
        node loaded, written; /* either may be NO_NODE */
    } slots[MAX_SLOTS];
} stage;

/* When, within a step, fields are sampled. All zero is the step's end. */
typedef struct {
    node ago, younger; /* the seconds that times, and the age, are set back by */
    bool is_middle;    /* they stand for the whole step, so a curve that changes quickly gives its mean */
    bool is_swept;     /* the instance's frame and the parameters are those of `sweep` */
    sweep_moment sweep;
} moment;

/* Where a value or some code stands. It is never changed: to read something elsewhere, make a copy that differs. Only
 * the stage must be set. */
typedef struct {
    stage *s;
    const mote_node *object; /* the module or other object of the file */
    uint32_t salt;           /* makes its random numbers its own */
    moment now;
    int memory_slot;     /* of a module */
    int unset_variables; /* how many of the last have no value yet */
    bool parent_is_self; /* in a child's rate, which its parent computes */
    const field *field;  /* whose value is being read, if any */
    bool in_hsl;         /* that field reads colours as hue, saturation and lightness */
    bool is_for_looks;   /* in a birth or a step: its value is only drawn, so it may read the camera */
} site;

/* Empties the compilation's graph, and gives it to the new stage. */
void mote_stage_start(stage *s, compilation *c, emitter_layout *layout, stage_kind kind, motion_mode mode);

/* What the program will read of its surroundings: see effect/inputs.h. */
node mote_input(stage *s, input_source source, int index);
term mote_input_vector(stage *s, input_source source, int index);
node mote_input_at(const site *at, input_source source,
                   int index); /* for a parameter, or the instance's frame or scale */

moment mote_middle_of_step(stage *s);
moment mote_swept_moment(stage *s, sweep_moment which);

/* What the next program to be linked is for. */
void mote_add_root(stage *s, node value, int column);
void mote_add_outputs(stage *s, term value, int count);

#endif
