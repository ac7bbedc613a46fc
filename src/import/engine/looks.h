/* The size, colour and turn of a system's particles. */
#ifndef MOTE_IMPORT_LOOKS_H
#define MOTE_IMPORT_LOOKS_H

#include "import/engine/system.h"
#include "import/gradients.h"

/* One track, or with `count` 3 one for each axis. */
typedef struct {
    mote_track axes[3];
    int count;
} mote_tracks;

/* A card has two `sides`, and a mesh three. `scale` multiplies each. */
void mote_add_size(engine_system *system, mote_tracks size, const double scale[3], int sides);
void mote_add_scale(engine_system *system, mote_tracks factor, mote_over over, int sides);

/* Colours that each particle draws once from between two gradients. All zero is white. */
typedef struct {
    mote_gradient ends[2];
    bool is_picked; /* each particle keeps one point of the gradient */
} mote_palette;

/* Absent where they would change nothing. The colour has been divided by the brightness. */
typedef struct {
    mote_json *color, *opacity;
    double brightness;
} mote_coloring;

mote_coloring mote_coloring_of(mote_importer *importer, mote_palette palette, mote_over over);

/* These return the brightness that was taken out. */
double mote_add_start_color(engine_system *system, mote_palette palette);
double mote_add_tint(engine_system *system, mote_palette palette, mote_over over);

/* In counter-clockwise degrees a second, for a card that faces the camera. */
void mote_add_spin(engine_system *system, mote_track rate, mote_over over, const char *name);

/* The turn of a mesh or a free card: `model`, then the angles about three axes, and then `frame`. */
typedef struct {
    mote_affine model, frame;
    const char *order; /* such as "YXZ", from the last turn to the first */
    mote_track start[3], rate[3];
} mote_turning;

/* Exact for fixed angles. What is random or changes goes to the nearest of Mote's three angles. */
void mote_add_turning(engine_system *system, const mote_turning *turning);

/* Turns each particle's z toward its velocity at birth, or with a `sign` of -1 away from it. */
void mote_add_aim(engine_system *system, double sign);

#endif
