/* Presets for Lee Stemkoski's ParticleEngine for three.js, and its copies: object literals, read as data. */
#ifndef MOTE_IMPORT_PRESETS_H
#define MOTE_IMPORT_PRESETS_H

#include "import/assets.h"
#include "import/formats.h"
#include "import/ranges.h"

typedef enum {
    PRESET_POSITION,
    PRESET_VELOCITY,
    PRESET_SPEED,
    PRESET_ACCELERATION,
    PRESET_ANGLE,
    PRESET_SPIN,
    PRESET_SPIN_ACCELERATION,
    PRESET_SIZE,
    PRESET_COLOR,
    PRESET_OPACITY,
    PRESET_QUANTITY_COUNT
} mote_preset_quantity;

/* The values of that engine's and three.js's constants. */
enum { SHAPE_CUBE = 1, SHAPE_SPHERE };
enum { BLENDING_NORMAL = 1, BLENDING_ADDITIVE, BLENDING_SUBTRACTIVE, BLENDING_MULTIPLY };

typedef struct {
    double time, value[3];
} mote_tween_key;

/* Its times are in order. */
typedef struct {
    mote_tween_key *keys;
    int count;
} mote_tween;

/* In that engine's units, and with its defaults. */
typedef struct {
    mote_range ranges[PRESET_QUANTITY_COUNT];
    mote_tween tweens[PRESET_QUANTITY_COUNT];
    double position_shape, velocity_shape, radius, blending, rate, life, duration, endless;
    mote_texture_request texture;
} mote_preset;

bool mote_presets_find(mote_importer *importer);

/* Reads the literal whose brace is at `start`. */
bool mote_preset_read(mote_importer *importer, const char *start, mote_preset *preset);

extern const mote_format_reader mote_presets_reader;

#endif
