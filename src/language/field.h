/* Field tables. One table says what an object of the file may hold, and drives its reading, its checking, the schema,
 * the reference and the editor's forms. A table ends with a field that has no name. */
#ifndef MOTE_LANGUAGE_FIELD_H
#define MOTE_LANGUAGE_FIELD_H

#include "base/lean.h"
#include "mote/module.h"

#include <math.h>

typedef enum {
    /* These become terms, which a module's code reads by the field's name. */
    NUMBER = MOTE_FIELD_NUMBER,
    VECTOR = MOTE_FIELD_VECTOR,
    COLOR = MOTE_FIELD_COLOR,
    BOOLEAN = MOTE_FIELD_BOOLEAN,
    CHOICE = MOTE_FIELD_CHOICE,
    CHOICES, /* one word, or one for each axis */
    SIZE,    /* one, two or three numbers */
    PAIR,

    /* These are read by whoever owns the table. */
    TEXT,
    CODE,
    TEXTURE,
    IMAGE,
    MESH,
    GRID,
    POINTS,
    PATH,
    MAP, /* the name of one */
    MAPS,
    BACKGROUND,
    PARAMETERS,
    VARIABLES,
    OBJECT,
    LIST,
    MODULE,
    MODULES,
    ANYTHING
} field_kind;

typedef enum {
    OPTIONAL = 1 << 0,  /* it may be left out, though it has no default */
    WHOLE = 1 << 1,     /* a constant must be a whole number, and anything else is rounded */
    DIRECTION = 1 << 2, /* it is made one unit long */
    FORGIVING = 1 << 3, /* a constant beyond the range is clamped, with a warning */
    NOT_RANDOM = 1 << 4,
    NO_PARTICLE = 1 << 5, /* it cannot depend on a particle */
    NOT_TIMED = 1 << 6,   /* it cannot depend on time */
    NO_PARAMETER = 1 << 7,
    WITH_ALPHA = 1 << 8, /* a colour may be written "#rrggbbaa". Code reads that as `alpha`, which is otherwise 1 */
    OVER_CYCLE = 1 << 9, /* its curves go over the cycle's time, and not a particle's progress */
    OVER_BRIGHTNESS = 1 << 10, /* or over the brightness of a texel */

    SHARED = NOT_RANDOM | NO_PARTICLE,
    STEADY = SHARED | NOT_TIMED,
    FIXED = STEADY | NO_PARAMETER
} field_flag;

/* The kinds of object that are told apart by their `type`. */
typedef enum {
    FAMILY_INIT,
    FAMILY_UPDATE,
    FAMILY_ZONE,
    FAMILY_SHAPE,
    FAMILY_DRAW,
    FAMILY_SHADE,
    FAMILIES
} module_family;

typedef struct field {
    const char *name;
    field_kind kind;
    schema_text help;
    const char *fallback; /* the default, as JSON with single quotes */
    const char *absent;   /* or else: code for its value when it is left out */
    double min, max;      /* both 0 for any number */
    schema_text unit;
    const char *choices; /* words between bars */
    unsigned flags;
    unsigned draw_types;       /* of a draw's field: a bit for each type that it means something to; 0 for all */
    module_family family;      /* of a MODULE or MODULES */
    const struct field *table; /* of an OBJECT or LIST */
} field;

#define AT_LEAST(low) .min = (low), .max = INFINITY
#define END_OF_FIELDS                                                                                                  \
    { 0 }

static inline bool field_is_required(const field *f) {
    return !f->fallback && !f->absent && !(f->flags & OPTIONAL);
}

static inline bool field_has_range(const field *f) {
    return f->min != 0 || f->max != 0;
}

#endif
