/* Modules of the host's own, written in C. List them in mote_effect_options, and files can then use them as they do the
 * built-in ones: their fields take every form of value, are checked, and appear in the schema.
 *
 *     static const mote_field fields[] = {{"radius", MOTE_FIELD_NUMBER}};
 *     static const mote_module helix = {"game.helix", "A spring.", MOTE_MODULE_ZONE, fields, 1, .run = place};
 *     mote_effect_options options = {.modules = &helix, .module_count = 1};
 *
 * examples/custom_zone.c and examples/custom_behaviour.c are whole programs. */
#ifndef MOTE_MODULE_H
#define MOTE_MODULE_H

#include "particles.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum mote_field_type {
    MOTE_FIELD_NUMBER,
    MOTE_FIELD_VECTOR,
    MOTE_FIELD_COLOR,
    MOTE_FIELD_BOOLEAN, /* arrives as 0 or 1 */
    MOTE_FIELD_CHOICE   /* arrives as an index into `choices` */
} mote_field_type;

typedef struct mote_field {
    const char *name;
    mote_field_type type;
    const char *fallback; /* the default, as JSON5 text such as "[0, 1, 0]"; NULL makes the field required */
    double min, max;      /* the range, which may reach to INFINITY; both 0 for any number */
    const char *choices;  /* words between bars, as "wrap|kill" */
    const char *unit, *help;
    uint64_t reserved[2];
} mote_field;

/* A field's values, as an array for each component with a number for each particle. A number has only [0]. */
typedef const float *mote_field_values[3];

/* One batch of particles for a module to work on. Positions and velocities are measured in the instance's frame, unless
 * the file gives the module `space: "world"`. A particle that has died, but whose trail still shows, has a `dt` of
 * 0. */
typedef struct mote_module_call {
    mote_particles particles;        /* `id`, `age`, and the arrays of `reads` and `writes`; the rest are NULL */
    const mote_field_values *fields; /* in the order of the module's table */
    const float *dt;                 /* how long each particle moved in this step; 0 at birth */
    const uint32_t *seeds;           /* for mote_random */
    double time;                     /* the instance's clock, at the step's end */
    void *user, *instance_user;      /* the module's own, and that of the instance's play options */
} mote_module_call;

typedef enum mote_module_kind {
    MOTE_MODULE_INITIALIZER, /* goes in `init` */
    MOTE_MODULE_ZONE,        /* writes `position` alone, to which the zone's `center` is then added */
    MOTE_MODULE_BEHAVIOUR    /* goes in `update`, and runs after the forces and before the collisions */
} mote_module_kind;

#define MOTE_MAX_FIELDS 16

typedef struct mote_module {
    const char *name; /* with a dot, as "game.spiral" */
    const char *help;
    mote_module_kind kind;
    const mote_field *fields;
    int field_count;
    unsigned reads, writes; /* mote_attribute flags; an array that it writes arrives holding the present values */

    /* Several workers may call it at once. To keep replays exact, let a particle's result depend on that particle
     * alone. A result that is not finite counts as 0. */
    void (*run)(const mote_module_call *call);
    void *user; /* this and `run` are kept for as long as the effect is */
    uint64_t reserved[4];
} mote_module;

/* A random number from 0 up to 1. The same seed and `k` always give the same one, so use k = 0, 1, 2... to get several
 * for one particle. */
MOTE_API float mote_random(uint32_t seed, uint32_t k);

#ifdef __cplusplus
}
#endif

#endif
