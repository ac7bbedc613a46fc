/* libGDX's two-dimensional effects. Times are in milliseconds, angles are counter-clockwise, and y is up. */
#ifndef MOTE_IMPORT_LIBGDX_H
#define MOTE_IMPORT_LIBGDX_H

#include "import/formats.h"
#include "import/gradients.h"

/* A number that is drawn between two ends, twice: as `low` and as `high`. The curve is its share of the way from the
 * one to the other, or if it is relative, how much of `high` is added to `low`. One that is not active is 0. */
typedef struct {
    const char *section;
    mote_place place;
    bool is_active, is_relative;
    bool is_independent; /* a life or its offset is drawn for each particle, and not for each cycle */
    double low[2], high[2];
    mote_hermite curve;
} mote_gdx_value;

typedef enum { GDX_POINT, GDX_LINE, GDX_SQUARE, GDX_ELLIPSE } mote_gdx_shape;
typedef enum { GDX_BOTH, GDX_TOP, GDX_BOTTOM } mote_gdx_side;
typedef enum { GDX_SINGLE, GDX_RANDOM, GDX_ANIMATED } mote_gdx_sprite_mode;

typedef struct {
    const char *name;
    mote_gdx_value delay, duration, emission, life, life_offset, offset[2], spawn[2], scale[2];
    mote_gdx_value velocity, angle, rotation, wind, gravity, transparency;
    double least, most; /* particles alive */
    mote_gdx_shape shape;
    mote_gdx_side side;
    mote_gdx_sprite_mode sprite_mode;
    mote_gradient tint;
    bool on_edges, is_attached, is_continuous, is_aligned, is_additive, is_premultiplied;
    ARRAY(const char *) images;
    mote_place images_place;
} mote_gdx_emitter;

typedef ARRAY(mote_gdx_emitter) mote_gdx_emitters;

bool mote_gdx_parse(mote_importer *importer, mote_gdx_emitters *emitters);

static inline bool is_animated(const mote_gdx_value *value) {
    return value->curve.count > 1;
}

/* The same value in other units. */
mote_gdx_value mote_gdx_scaled(mote_gdx_value value, double factor);

/* What it comes to on average, at a time from 0 to 1. */
double mote_gdx_mean(const mote_gdx_value *value, double time);

/* Whether it changes with time; and whether it is drawn at random. */
bool mote_gdx_changes(const mote_gdx_value *value);
bool mote_gdx_varies(const mote_gdx_value *value);

/* Each of the next three may declare variables whose names begin with `name`, so it is called once for a value. */

/* For a field that takes numbers from `least` to `most`. */
mote_json *mote_gdx_json(mote_emitter_draft *emitter, const char *name, const mote_gdx_value *value, mote_over over,
                         double least, double most);

/* As part of a formula. */
mote_json *mote_gdx_operand(mote_emitter_draft *emitter, const char *name, const mote_gdx_value *value, mote_over over);

/* Moves particles along a heading, at this speed. */
void mote_gdx_add_speed(mote_emitter_draft *emitter, const char *name, const mote_gdx_value *speed,
                        const mote_json *heading, mote_over over);

/* Sets how and when the emitter gives birth. Returns what a curve over its cycle goes over. */
mote_over mote_gdx_add_emission(mote_emitter_draft *emitter, const mote_gdx_emitter *source);

extern const mote_format_reader mote_libgdx_reader;

#endif
