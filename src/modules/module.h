/* A module is one file: a table of fields, and what it does with them, usually as a formula.
 *
 * Its code reads each field by name, and may assign to a particle's attributes. Where a field hides an attribute,
 * `particle.NAME` reaches it. A choice arrives as its index. `let` declares a name of the code's own. Each phase below
 * adds a few names, and language/built_ins.h and language/functions.c list the rest.
 *
 * To add a module, write its file and give it a line in list.h. */
#ifndef MOTE_MODULES_MODULE_H
#define MOTE_MODULES_MODULE_H

#include "language/formula.h"

typedef enum {
    /* An initializer. `share_inherited` is the share of the instance's velocity that the particle has already. */
    PHASE_BIRTH,
    /* Adds to `all_damping`, and to `acceleration`, which follows the particle's scale, or else to
     * `unscaled_acceleration`. The position, ages and times are those of the middle of the step. */
    PHASE_FORCE,
    /* Changes position and velocity outright. */
    PHASE_MOVE,
    /* Adds to the run's `colliders`. */
    PHASE_COLLIDE,
    /* May add to `wrapped`, for a particle that it moves to the other side. */
    PHASE_BOUNDS,
    /* Changes `shown_size`, `shown_color`, `shown_opacity`, `shown_angle` or `shown_frame`. */
    PHASE_LOOK,

    /* These three run for each pixel, and have the names that compile/pixels.c gives. */
    PHASE_PLACE,   /* changes `place`, where the texture is read */
    PHASE_SURFACE, /* changes `shaded_color`, `shaded_opacity`, `shaded_normal` or `glowing` */
    PHASE_LIGHT    /* changes `shaded_color` to linear light, or adds to `shift` */
} module_phase;

/* One module of a file, while it is built into one stage. */
typedef struct {
    site at;
    struct collider_list *colliders; /* in PHASE_COLLIDE */
    const struct module_type *type;
    binding_list names; /* those of its phase, its fields, and then its own */
} module_run;

typedef struct module_type {
    const char *name;
    schema_text help;
    const field *fields;
    module_phase phase;
    space space; /* unless the file says otherwise */
    const char *code;
    /* For a force: code that runs once the forces have moved the particle. It sees the names that `code` declared. */
    const char *after;
    void (*build)(module_run *run); /* for what code cannot say; it runs first, and may bind names for the code */
    bool runs_at_birth;             /* a behaviour that also runs after `init`, with `at_birth` set */
    bool is_not_travel;             /* what it adds to the position does not count in the direction drawn */
    bool is_rate;     /* it acts all through the step, so its fields are read in the middle, as those of a force are */
    bool takes_along; /* a zone that has a length */
    const mote_module *host;
} module_type;

#define CENTER_FIELD                                                                                                   \
    { "center", VECTOR, "Where its centre is.", .fallback = "[0, 0, 0]", .unit = "units" }
#define AXIS_FIELD(help)                                                                                               \
    { "axis", VECTOR, help, .fallback = "[0, 1, 0]", .flags = DIRECTION | NOT_RANDOM }
#define ROTATION_FIELD                                                                                                 \
    { "rotation", VECTOR, "Turns it about x, then y, then z.", .fallback = "[0, 0, 0]", .unit = "degrees" }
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

/* The type that an object names, once its keys have been checked; NULL if it cannot be used. */
const module_type *mote_check_module(compilation *c, const mote_node *object, module_family family);

/* Binds the names that are given and the fields of the site's object, and runs a type. Set the run's site first. */
void mote_run_module(module_run *run, const module_type *type, module_family family, const binding *given, int count);

/* One of a module's own fields, for its `build`. */
static inline term field_value(const module_run *run, const char *name) {
    return mote_bound(&run->names, name);
}

static inline bool field_is_true(const module_run *run, const char *name) {
    return field_value(run, name).c[0] == ONE;
}

typedef struct {
    module_family family;
    const module_type *type;
} listed_module;

/* All the types that a file may name. */
typedef struct module_catalogue {
    const listed_module *built_in; /* each list ends with one that is all zero */
    const module_type *hosts;      /* may be NULL */
} module_catalogue;

/* The types of a family by index from 0, the built-in ones and then the host's; NULL beyond the last. */
const module_type *mote_family_type(const module_catalogue *all, module_family family, int index);

#endif
