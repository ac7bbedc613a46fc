/* The names that need no declaring: attributes, times and the like. */
#ifndef MOTE_LANGUAGE_BUILT_INS_H
#define MOTE_LANGUAGE_BUILT_INS_H

#include "language/identifier.h"

typedef enum {
    NAME_UNKNOWN = -1,
    NAME_PI,
    NAME_TIME,
    NAME_CYCLE_TIME,
    NAME_DT,
    NAME_INDEX,
    NAME_COUNT,
    NAME_CONTACT,
    NAME_SPEED, /* a parent has these four too */
    NAME_AGE,
    NAME_PROGRESS,
    NAME_ID,
    PUBLIC_NAMES,

    /* For Mote's own code alone. */
    NAME_TRUE = PUBLIC_NAMES,
    NAME_FALSE,
    NAME_ENDLESS,
    NAME_SPIN_ACCELERATION,
    NAME_MEMORY,   /* a number of the module's own, for each particle */
    NAME_PREVIOUS, /* the position at the step's start */
    NAME_UNIT,     /* the particle's scale, as a length in the module's space */
    NAME_INSTANCE_VELOCITY,
    NAME_CAMERA_POSITION,
    NAME_CAMERA_RIGHT,
    NAME_CAMERA_UP,
    NAME_CAMERA_FORWARD,
    NAME_CAMERA_HALF_HEIGHT,
    NAME_CAMERA_ASPECT,
    NAME_CAMERA_PARALLEL,
    NAMES
} built_in;

built_in mote_find_built_in(identifier name);
const attribute *mote_find_attribute(identifier name); /* or NULL */
term mote_built_in_value(const site *at, identifier name, built_in which);

/* Suggests the nearest name, which may be a variable of the emitter `of`, unless that is NULL. Returns 0. */
term mote_refuse_unknown_name(const site *at, identifier name, const emitter_outline *of);

#endif
