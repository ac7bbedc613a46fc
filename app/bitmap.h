/* Pictures in memory, and the arithmetic that a bake does on them. */
#ifndef MOTE_APP_BITMAP_H
#define MOTE_APP_BITMAP_H

#include "options.h"

/* A finished picture. Only one of the two has pixels: floats are for EXR. */
typedef struct {
    mote_image bytes;
    mote_float_image floats;
} bitmap;

/* Each gives clear pixels, for free. */
bool allocate_picture(mote_image *picture, int width, int height);
bool allocate_floats(mote_float_image *picture, int width, int height, bool is_linear);

void free_bitmap(bitmap *self);

/* Each pixel of `small` becomes the mean of those that it covers in `large`, which is a whole number of times as large.
 */
void shrink_floats(const mote_float_image *small, const mote_float_image *large);

/* Moves `picture` toward `other` by a share from 0 to 1. */
void mix_floats(const mote_float_image *picture, const mote_float_image *other, float share);

/* Raises the picture's alpha until it holds back as much light as `filter` does. Alpha has no colour, so a tint becomes
 * a grey of the same brightness. */
void darken_behind(const mote_float_image *picture, const mote_float_image *filter);

/* Turns premultiplied values into plain ones. Pixels that nothing covers get `outside`. */
void divide_by_alpha(const mote_float_image *picture, const float outside[3]);

/* As divide_by_alpha, but those pixels get the mean of the covered ones near them, if the picture has any. */
bool spread_outward(const mote_float_image *picture, const float outside[3]);

/* Stores floats from 0 to 1 as bytes: as they are, or for ALPHA_STRAIGHT divided by an alpha that keeps added light. */
void store_bytes(const mote_image *picture, const mote_float_image *from, alpha_mode alpha);

#endif
