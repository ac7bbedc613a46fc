#include "program/attributes.h"

#include <float.h>
#include <math.h>

#define ATTRIBUTE(name, slot, components, initial, min, max)                                                           \
    { #name, slot, components, initial, min, max, offsetof(mote_particles, name) }

const attribute mote_attributes[ATTRIBUTES] = {
    ATTRIBUTE(position, SLOT_POSITION, 3, 0, -FLT_MAX, FLT_MAX),
    ATTRIBUTE(velocity, SLOT_VELOCITY, 3, 0, -FLT_MAX, FLT_MAX),
    ATTRIBUTE(life, SLOT_LIFE, 1, INFINITY, 0, INFINITY),
    ATTRIBUTE(size, SLOT_SIZE, 3, 1, 0, FLT_MAX),
    ATTRIBUTE(color, SLOT_COLOR, 3, 1, 0, 1),
    ATTRIBUTE(opacity, SLOT_OPACITY, 1, 1, 0, 1),
    ATTRIBUTE(angle, SLOT_ANGLE, 1, 0, -FLT_MAX, FLT_MAX),
    ATTRIBUTE(spin, SLOT_SPIN, 1, 0, -FLT_MAX, FLT_MAX),
    ATTRIBUTE(rotation, SLOT_ROTATION, 3, 0, -FLT_MAX, FLT_MAX),
    ATTRIBUTE(tumble, SLOT_TUMBLE, 3, 0, -FLT_MAX, FLT_MAX),
    ATTRIBUTE(mass, SLOT_MASS, 1, 1, 1e-12F, FLT_MAX),
    ATTRIBUTE(radius, SLOT_RADIUS, 1, 0, 0, FLT_MAX),
    ATTRIBUTE(frame, SLOT_FRAME, 1, 0, -FLT_MAX, FLT_MAX),
};

const attribute *mote_attribute_of(int slot) {
    for (int i = ATTRIBUTES - 1; i >= 0 && slot < ATTRIBUTE_SLOTS; i--) {
        if (mote_attributes[i].slot <= slot) return &mote_attributes[i];
    }
    return NULL;
}
