/* The attributes that every particle has, as files and hosts know them. Each component has a numbered slot. */
#ifndef MOTE_PROGRAM_ATTRIBUTES_H
#define MOTE_PROGRAM_ATTRIBUTES_H

#include "mote/particles.h"

enum {
    SLOT_POSITION = 0,
    SLOT_VELOCITY = 3,
    SLOT_LIFE = 6,
    SLOT_SIZE = 7,
    SLOT_COLOR = 10,
    SLOT_OPACITY = 13,
    SLOT_ANGLE = 14,
    SLOT_SPIN = 15,
    SLOT_ROTATION = 16,
    SLOT_TUMBLE = 19,
    SLOT_MASS = 22,
    SLOT_RADIUS = 23,
    SLOT_FRAME = 24,
    ATTRIBUTE_SLOTS,
    ATTRIBUTES = 13
};

typedef struct {
    const char *name;
    int slot, components;
    float initial, min, max;
    size_t arrays; /* where they are in a mote_particles */
} attribute;

/* The flag of mote_attributes[i] is 1 << i. */
extern const attribute mote_attributes[ATTRIBUTES];

static inline float *const *attribute_arrays(const attribute *of, const mote_particles *particles) {
    return (float *const *)((const char *)particles + of->arrays);
}

/* The attribute that a slot belongs to; NULL for a slot beyond them. */
const attribute *mote_attribute_of(int slot);

#endif
