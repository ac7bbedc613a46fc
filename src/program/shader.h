/* A pixel's program: what a renderer gives it, and what it gives back.
 *
 * The renderer finds the inputs, answers each CALL_SAMPLE, and then treats the outputs as it treats an unshaded texel
 * times its record's colour: it applies the intensity, edge coverage, softness, fog and the blend. */
#ifndef MOTE_PROGRAM_SHADER_H
#define MOTE_PROGRAM_SHADER_H

#include "geometry/surroundings.h"
#include "mote/light.h"
#include "mote/shader.h"
#include "program/kernels.h"

/* The inputs FROM_PIXEL. Those that can differ within one record of the draw's kind are the program's lanes, and the
 * others are uniforms, so a record on the CPU is as an instance in a step. Vectors are in the space of the records. */
#define FROM_PIXEL FROM_INSTANCE
enum {
    PIXEL_UV = 0,        /* within the cell, from its top left */
    PIXEL_FOOTPRINT = 2, /* for u and for v: the length of its gradient, for each pixel of the picture */
    PIXEL_COLOR = 4,     /* the record's red, green, blue and alpha, premultiplied as it holds them */
    PIXEL_CELL = 8,
    PIXEL_NEXT_CELL,
    PIXEL_FADE, /* the share of the next cell */
    PIXEL_POINT,

    /* Of any length. A card's or a strip's is its plane's, on the camera's side. A mesh's is interpolated, and reversed
     * on a face that looks away. */
    PIXEL_NORMAL = PIXEL_POINT + 3,
    PIXEL_RIGHT = PIXEL_NORMAL + 3, /* of any length: the way that u grows over the surface */
    PIXEL_UP = PIXEL_RIGHT + 3,     /* and the way that v shrinks */

    PIXEL_SUNLIGHT = PIXEL_UP + 3, /* the share of the sun that the host's shadows let through; 1 without them */
    PIXEL_CHANNELS,
    PIXEL_INPUTS = PIXEL_CHANNELS + MOTE_MAX_CHANNELS
};

/* The inputs FROM_WORLD, which mote_frame_surroundings gives. In these y is up. */
enum {
    SURROUNDINGS_EYE = 0,
    SURROUNDINGS_PARALLEL = 3,
    SURROUNDINGS_RIGHT = 4,
    SURROUNDINGS_Z_UP = 7, /* 1 if z is up in the records */
    SURROUNDINGS_UP = 8,
    SURROUNDINGS_POINT_COUNT = 11,
    SURROUNDINGS_FORWARD = 12,
    SURROUNDINGS_ORIGIN = 15,
    SURROUNDINGS_AMBIENT = 18,
    SURROUNDINGS_SUN_DIRECTION = 21, /* one unit long */
    SURROUNDINGS_SUN_COLOR = 24,
    SURROUNDINGS_POINTS = 28 /* each is a mote_point_light; those beyond the count are black */
};
enum { POINT_POSITION = 0, POINT_RANGE = 3, POINT_COLOR = 4, POINT_INVERSE_SQUARE = 7, POINT_FLOATS };

/* CALL_SAMPLE takes these, and gives the red, green, blue and alpha that the renderer holds: premultiplied, unless the
 * texture is `as_stored`. It reads the one mipmap level
 *
 *     floor(log2(max(footprint.u * the cell's width, footprint.v * its height, 1)) + 1/2)
 *
 * Any argument may be uniform. Any may be NaN or huge too, and must then read some texel of the texture. */
enum { SAMPLE_UV = 0, SAMPLE_FOOTPRINT = 2, SAMPLE_CELL = 4, SAMPLE_ARGUMENTS };
enum { SAMPLE_RESULTS = 4 };

/* The `map` of a call that reads the material's own texture. */
enum { OWN_TEXTURE = -1 };

/* The outputs, all finite. An opaque draw keeps the pixels where SHADED_OPACITY is at least half of the record's alpha,
 * and above 0. */
enum {
    SHADED_COLOR = 0, /* not premultiplied, and at least 0; it may exceed 1 */
    SHADED_OPACITY = 3,

    /* The share of the opacity that hides what is behind. So the premultiplied result is the colour times the opacity,
     * with an alpha of the opacity times this. It is the constant 1 but for a premultiplied texture. */
    SHADED_COVER,

    /* If it refracts: where the picture behind is read, from the pixel, in picture heights with x right and y down.
     * That picture, bilinear and clamped to its edges, replaces the colour. It takes no intensity and no fog. */
    SHADED_SHIFT,

    SHADED_INTENSITY = SHADED_SHIFT + 2, /* the particle's own, which multiplies the material's */
    SHADED_OUTPUTS
};

/* A lit shader has a program for each of these numbers of point lights, since most frames have few. */
enum { LIGHT_TIERS = 3 };

static inline int lights_of_tier(int tier) {
    return tier == 0 ? 0 : tier == 1 ? 2 : MOTE_MAX_POINT_LIGHTS;
}

typedef struct mote_shader_code {
    program pixel[LIGHT_TIERS]; /* the last is right for any frame; an unlit shader's are all the same */
    bool is_linear;             /* SHADED_COLOR is linear light, not sRGB */
    bool stays_within_texture;  /* the opacity is 0 wherever the own texture is clear at PIXEL_UV */

    /* mote_kernels_for, which a shared library hides from the CPU renderer. */
    const kernels *(*kernels_for)(mote_simd simd);
} shader_code;

static inline const program *pixel_program(const mote_shader *shader, int point_lights) {
    int tier = 0;
    while (tier + 1 < LIGHT_TIERS && lights_of_tier(tier) < point_lights) tier++;
    return &shader->code->pixel[tier];
}

#endif
