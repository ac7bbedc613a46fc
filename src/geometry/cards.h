/* Sprites, points, quads and lines are all cards: parallelograms that are never drawn under a pixel across. */
#ifndef MOTE_GEOMETRY_CARDS_H
#define MOTE_GEOMETRY_CARDS_H

#include "geometry/records.h"

/* A side shorter than this many pixels has soft edges. With hard ones it would flicker as it moved, since a square
 * of 1.4 pixels covers from one to four of their centres. */
#define FEATHER_BELOW 4.0F

/* How one side of a card, or the width of a strip, is drawn. */
typedef struct {
    wide pixels[2]; /* the side on the screen, once it is a pixel long or more */
    wide push[2];   /* how far its far edge moves outward, in pixels, for that and for the feather */
    wide feather;   /* as a share of `pixels`; 0 for a hard edge */
    wide dim;       /* keeps its light as it was before it grew */
} drawn_sides;

typedef struct {
    wide center[3], axes[2][3]; /* in eye space; the axes run along the texture's u and v */
    drawn_sides sides[2];
    wide_int shows; /* else it has no area, or holds what is not a number */
} cards;

static inline bool is_card(mote_batch_kind kind) {
    return kind != MOTE_BATCH_MESHES && kind != MOTE_BATCH_STRIPS;
}

WIDE_INLINE void sides_make(drawn_sides *self, const wide pixels[2], float feather_below) {
    wide one = wide_set(1), length = wide_sqrt(wide_square_length(pixels[0], pixels[1]));
    wide inverse = wide_inverse(length), soft = wide_keep(wide_less(length, wide_set(feather_below)), one);
    self->dim = wide_keep(wide_less(wide_set(0), inverse), wide_min(length, one));
    self->feather = wide_mul(soft, wide_select(wide_less(one, length), inverse, one));
    wide push = wide_mul(wide_add(wide_sub(one, self->dim), soft), wide_mul(inverse, wide_set(0.5F)));
    for (int i = 0; i < 2; i++) {
        self->pixels[i] = wide_mul(pixels[i], wide_max(inverse, one));
        self->push[i] = wide_mul(pixels[i], push);
    }
}

/* Moves the centre from the record's position, where the pivot is. */
WIDE_INLINE void leave_pivot(cards *self, const float pivot[2]) {
    for (int i = 0; i < 3; i++) {
        wide shift = wide_mul(self->axes[0][i], wide_set(0.5F - pivot[0]));
        self->center[i] = wide_add(self->center[i], wide_mul_add(self->axes[1][i], wide_set(pivot[1] - 0.5F), shift));
    }
}

/* What one unit of a sprite's or a point's size is in eye space's x and y, at `center`. */
WIDE_INLINE void sprite_scale(const record_source *source, const wide center[3], wide scale[2]) {
    const lens *view = source->view;
    const mote_material *material = source->batch->material;
    for (int i = 0; i < 2; i++) scale[i] = wide_set(view->scale[i]);
    if (source->batch->kind == MOTE_BATCH_SPRITES) return;

    wide size = lens_wide_w(view, center[2]);
    if (material->reference_height != 0)
        size = wide_mul(size, wide_set(2 * view->half[1] / material->reference_height));
    if (material->attenuation != 0) {
        wide offset[3] = {wide_div(center[0], scale[0]), wide_div(center[1], scale[1]), center[2]};
        size = wide_div(wide_mul(size, wide_set(material->attenuation)), wide_sqrt(wide_dot(offset, offset)));
    }
    scale[0] = scale[1] = size;
}

/* This and the next set the centre and axes, and give the sides as they look on the screen. */
WIDE_INLINE void place_sprites(cards *self, const record_lanes *records, wide pixels[2][2]) {
    const record_source *source = records->source;
    read_place(records, offsetof(mote_sprite, position), self->center);
    wide scale[2], w = lens_wide_w(source->view, self->center[2]), inverse = wide_div(wide_set(1), w);
    sprite_scale(source, self->center, scale);
    wide width = read_number(records, offsetof(mote_sprite, width));
    wide height =
        source->batch->kind == MOTE_BATCH_POINTS ? width : read_number(records, offsetof(mote_sprite, height));

    /* A speck is left unturned: its four pixels then share exactly its light. */
    wide longest = wide_max(wide_abs(wide_mul(width, scale[0])), wide_abs(wide_mul(height, scale[1])));
    wide angle =
        wide_mul(low_half(read_word(records, offsetof(mote_sprite, angle))), wide_set((float)(2 * PI / 65536)));
    angle = wide_keep(wide_less(w, longest), angle);
    wide sine = wide_sin(angle), cosine = wide_cos(angle);
    wide turned[2][2] = {{cosine, wide_negate(sine)}, {sine, cosine}};
    for (int side = 0; side < 2; side++) {
        for (int i = 0; i < 2; i++) {
            self->axes[side][i] = wide_mul(turned[side][i], wide_mul(side ? height : width, scale[i]));
            pixels[side][i] = wide_mul(self->axes[side][i], inverse);
        }
        self->axes[side][2] = wide_set(0);
    }
    leave_pivot(self, source->batch->material->pivot);
}

WIDE_INLINE void place_quads(cards *self, const record_lanes *records, wide pixels[2][2]) {
    const record_source *source = records->source;
    bool is_line = source->batch->kind == MOTE_BATCH_LINES;
    read_place(records, offsetof(mote_quad, position), self->center);
    read_direction(records, offsetof(mote_quad, up), self->axes[1]);
    for (int i = 0; i < 3; i++) self->axes[0][i] = wide_set(0), self->axes[1][i] = wide_negate(self->axes[1][i]);
    if (!is_line) read_direction(records, offsetof(mote_quad, right), self->axes[0]);
    leave_pivot(self, is_line ? (float[]){0.5F, 1} : source->batch->material->pivot);

    for (int side = 0; side < 2; side++) lens_foreshorten(source->view, self->center, self->axes[side], pixels[side]);
    if (!is_line) return;
    wide width = wide_inverse(wide_sqrt(wide_square_length(pixels[1][0], pixels[1][1])));
    width = wide_mul(width, wide_set(source->batch->material->line_width));
    pixels[0][0] = wide_mul(pixels[1][1], width);
    pixels[0][1] = wide_mul(pixels[1][0], wide_negate(width));
}

/* How far in depth a card reaches each way from its centre. */
WIDE_INLINE wide depth_reach(const cards *self) {
    return wide_mul(wide_add(wide_abs(self->axes[0][2]), wide_abs(self->axes[1][2])), wide_set(0.5F));
}

static inline void cards_read(cards *self, const record_lanes *records) {
    const record_source *source = records->source;
    mote_batch_kind kind = source->batch->kind;
    wide pixels[2][2];
    if (kind == MOTE_BATCH_QUADS || kind == MOTE_BATCH_LINES) {
        place_quads(self, records, pixels);
    } else {
        place_sprites(self, records, pixels);
    }
    wide sum = wide_add(wide_add(self->center[0], self->center[1]), self->center[2]);
    for (int i = 0; i < 2; i++) {
        sides_make(&self->sides[i], pixels[i], source->feathered ? FEATHER_BELOW : 0);
        sum = wide_add(sum, wide_add(pixels[i][0], pixels[i][1]));
        /* A line has no width in the scene: all of it is added on the screen. */
        if (kind != MOTE_BATCH_LINES) continue;
        self->sides[0].push[i] = wide_mul_add(pixels[0][i], wide_set(0.5F), self->sides[0].push[i]);
    }
    wide depth = self->center[2], reach = depth_reach(self);
    wide_int in_depth = wide_and(wide_at_most(wide_set(source->view->near_plane), wide_add(depth, reach)),
                                 wide_at_most(wide_sub(depth, reach), wide_set(source->view->far_plane)));
    wide_int has_area = wide_less(wide_set(0), wide_min(self->sides[0].dim, self->sides[1].dim));
    self->shows = wide_and(wide_and(in_depth, has_area), wide_at_most(wide_abs(sum), wide_set(FLT_MAX)));
}

WIDE_INLINE void cards_color(const cards *self, const record_lanes *records, wide color[4]) {
    mote_batch_kind kind = records->source->batch->kind;
    bool is_quad = kind == MOTE_BATCH_QUADS || kind == MOTE_BATCH_LINES;
    read_color(records, is_quad ? offsetof(mote_quad, color) : offsetof(mote_sprite, color),
               wide_mul(self->sides[0].dim, self->sides[1].dim), color);
}

#endif
