/* A module is one file: a table of fields, and what it does with them, usually as a formula.
 *
 * Its code reads each field by name, and assigns to attributes and to locals of its own. Where a field hides an
 * attribute, `particle.NAME` reaches it. A choice arrives as its index. effect/names.c and effect/functions.c list what
 * else the code may use, and each phase below names its own locals.
 *
 * To add a module, write its file and give it a line in list.h. */
#ifndef MOTE_MODULES_MODULE_H
#define MOTE_MODULES_MODULE_H

#include "effect/builder.h"

typedef enum {
    PHASE_BIRTH,   /* initializers and zones. A zone sets `point`, from its centre, and may read `along` */
    PHASE_FORCE,   /* adds to `all_damping`, and to `acceleration`, which follows the particle's scale, or else to
 `unscaled_acceleration`; `position`, ages and times are those of the middle of the step */
    PHASE_MOVE,    /* changes position and velocity outright */
    PHASE_COLLIDE, /* adds a collider */
    PHASE_BOUNDS,  /* may set `wrapped` */
    PHASE_LOOK     /* changes `shown_size`, `shown_color`, `shown_opacity`, `shown_angle` or `shown_frame` */
} module_phase;

typedef struct module_type {
    const char *name;
    help_text help;
    const field *fields;
    module_phase phase;
    space space; /* unless the file says otherwise */
    const char *code;
    const char *after; /* of a force: code that runs once the forces have moved the particle, with the same locals */
    void (*build)(builder *b, const struct module_type *type); /* for what code cannot say; it runs first */
    bool runs_at_birth; /* a behaviour that also runs after `init`, with `at_birth` set */
    bool is_not_travel; /* what it adds to the position does not count in the direction drawn */
    bool is_rate;     /* it acts all through the step, so its fields are read in the middle, as those of a force are */
    bool takes_along; /* a zone that has a length */
    const mote_module *host;
} module_type;

#define CENTER_FIELD                                                                                                   \
    { "center", VECTOR, "The point that it is centred on.", .fallback = "[0, 0, 0]", .unit = "units" }
#define AXIS_FIELD(help)                                                                                               \
    { "axis", VECTOR, help, .fallback = "[0, 1, 0]", .flags = DIRECTION | NOT_RANDOM }
#define LENGTH_FIELD(name, help)                                                                                       \
    { name, NUMBER, help, AT_LEAST(0), .unit = "units" }
#define SHELL_FIELD(help)                                                                                              \
    { "shell", BOOLEAN, help, .fallback = "false" }
#define MODEL_FIELD                                                                                                    \
    {                                                                                                                  \
        "model", CHOICE,                                                                                               \
            "How numbers are read: as red, green and blue, or as hue (0 to 1, wrapping), saturation and lightness.",   \
            .fallback = "'rgb'", .choices = "rgb|hsl"                                                                  \
    }

/* The fields that every module of a family has, beside its own. */
const field *mote_family_fields(module_family family);
const char *mote_family_name(module_family family);

/* The types of a family by index from 0, the built-in ones and then the host's; NULL beyond the last. */
const module_type *mote_family_type(module_family family, const module_type *host_modules, int index);

/* The type that an object names, once its keys have been checked; NULL if it cannot be used. */
const module_type *mote_check_module(builder *b, const mote_node *object, module_family family);

/* Binds the fields of b->object, and runs the type. What it has defined stays, until b->local_count is lowered. */
void mote_run_module(builder *b, const module_type *type, module_family family);

/* The point that the module's `zone` gives. Define `along` first. Anything else that the zone sets is written. */
term mote_build_zone(builder *b);

/* Passes on a failure to read an asset, placed at the value that named it. */
static inline void refuse_asset(builder *b, const mote_node *at, const mote_error *error) {
    mote_problem(&b->problems, error->status, at->start, "%s", error->message);
}

/* The host's modules as types, ending with one that has no name. NULL, with an error, if they are not well formed. */
const module_type *mote_host_types(const mote_effect_options *options, mote_arena *arena, mote_error *error);

#endif
