/* A pixel while it is shaded: its names, and the reading of textures. It is built in the graph of a look, so it can
 * read all that a look can. Its places and directions are the world's, with y up. */
#ifndef MOTE_LANGUAGE_PIXEL_H
#define MOTE_LANGUAGE_PIXEL_H

#include "language/identifier.h"
#include "language/maps.h"

typedef struct {
    term color, alpha;
} texel;

typedef struct pixel {
    map_list *textures;
    mote_batch_kind kind;
    bool is_tiled; /* it is of a strip whose uv goes by length */
    term frame;    /* the particle's */
    term tint;     /* the particle's colour */
    term uv;
    term point;           /* measured from the world's origin */
    term view, right, up; /* unit vectors: to the camera, and along the texture */

    /* Modules change these. */
    term place;    /* where the texture is read */
    term drift[2]; /* how far the picture of this frame of a flipbook, and of the next, moves in one frame */
    texel read;    /* there, not premultiplied; white until the texture has been read */
    term color, opacity, normal;
    term glow;  /* the share of the colour that shines by itself, and so takes no light */
    term shift; /* see SHADED_SHIFT */
    bool is_lit, refracts;
} pixel;

/* An input of program/shader.h, with one component or three. */
term mote_pixel_input(stage *s, input_source source, int index, int components);

/* One frame of a flipbook as the renderer holds it, with no cross-fade. `next` picks the frame after the particle's. */
texel mote_read_frame(const site *at, named_map *from, term place, bool next);

/* A texture at the particle's frame: a map as it is stored, or the draw's own, not premultiplied. `from` may be NULL,
 * for a map that was refused. */
texel mote_read_texture(const site *at, named_map *from, term place);

/* The map that a field of the site's object names; NULL if it is left out, or refused. */
named_map *mote_map_field(const site *at, const char *key);

/* These two return false, having done nothing, for a name that is not the pixel's. */
bool mote_pixel_read(const site *at, identifier name, term *value);
bool mote_pixel_assign(const site *at, identifier name, term value);

/* The texel's luminance times its alpha. */
term mote_pixel_brightness(stage *s);

#endif
