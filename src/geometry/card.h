/* Sprites, points, quads and lines are all cards: parallelograms that are never drawn under a pixel across. */
#ifndef MOTE_GEOMETRY_CARD_H
#define MOTE_GEOMETRY_CARD_H

#include "base/wide_math.h"
#include "geometry/lens.h"

/* A side shorter than this many pixels has soft edges. With hard ones it would flicker as it moved, since a square
 * of 1.4 pixels covers from one to four of their centres. */
#define FEATHER_BELOW 4.0

/* How one side of a card, or the width of a strip, is drawn. */
typedef struct {
    double pixels[2]; /* the side on the screen, once it is a pixel long or more */
    double push[2];   /* how far its far edge moves outward, in pixels, for that and for the feather */
    double feather;   /* as a share of `pixels`; 0 for a hard edge */
    double dim;       /* keeps its light as it was before it grew */
} drawn_side;

typedef struct {
    double center[3], axes[2][3]; /* in eye space; the axes run along the texture's u and v */
    drawn_side sides[2];
} card;

static inline drawn_side side_make(const double pixels[2], double feather_below) {
    double square = pixels[0] * pixels[0] + pixels[1] * pixels[1];
    if (square >= 1 && square >= feather_below * feather_below) return (drawn_side){{pixels[0], pixels[1]}, .dim = 1};
    double length = sqrt(square), inverse = length > 0 ? 1 / length : 0;
    double drawn = greater(length, 1), soft = feather_below > 0 ? 1 : 0;
    double growth = drawn * inverse, push = (drawn - length + soft) / 2 * inverse;
    return (drawn_side){{pixels[0] * growth, pixels[1] * growth},
                        {pixels[0] * push, pixels[1] * push},
                        length > 1 ? soft * inverse : soft,
                        lesser(length, 1)};
}

/* Moves the centre from the record's position, where the pivot is. */
static inline void card_leave_pivot(card *self, const float pivot[2]) {
    for (int i = 0; i < 3; i++) {
        self->center[i] += self->axes[0][i] * (0.5 - pivot[0]) + self->axes[1][i] * (pivot[1] - 0.5);
    }
}

/* What one unit of a sprite's or a point's size is in eye space's x and y, at `center`. */
static inline void sprite_scale(const lens *view, const mote_batch *batch, const double center[3], double scale[2]) {
    const mote_material *material = batch->material;
    if (batch->kind == MOTE_BATCH_SPRITES) {
        scale[0] = view->scale[0], scale[1] = view->scale[1];
        return;
    }
    double size = lens_w(view, center[2]);
    if (material->reference_height != 0) size *= 2 * view->half[1] / material->reference_height;
    if (material->attenuation != 0) {
        double offset[3] = {center[0] / view->scale[0], center[1] / view->scale[1], center[2]};
        size *= material->attenuation / sqrt(dot(offset, offset));
    }
    scale[0] = scale[1] = size;
}

static inline bool card_from_sprite(card *self, const lens *view, const mote_batch *batch, const mote_sprite *sprite,
                                    double feather_below) {
    lens_place(view, sprite->position, self->center);
    if (!(self->center[2] >= view->near_plane && self->center[2] <= view->far_plane)) return false;
    double scale[2], w = lens_w(view, self->center[2]), inverse = 1 / w;
    sprite_scale(view, batch, self->center, scale);
    double width = sprite->width, height = batch->kind == MOTE_BATCH_POINTS ? sprite->width : sprite->height;

    /* A speck is left unturned: its four pixels then share exactly its light. */
    float sine[WIDTH] = {0}, cosine[WIDTH] = {1};
    if (sprite->angle && (fabs(width * scale[0]) > w || fabs(height * scale[1]) > w)) {
        wide angle = wide_set((float)sprite->angle * (float)(2 * PI / 65536));
        wide_store(sine, wide_sin(angle));
        wide_store(cosine, wide_cos(angle));
    }
    double axes[2][3] = {{cosine[0] * width * scale[0], -sine[0] * width * scale[1], 0},
                         {sine[0] * height * scale[0], cosine[0] * height * scale[1], 0}};
    for (int i = 0; i < 2; i++) {
        for (int axis = 0; axis < 3; axis++) self->axes[i][axis] = axes[i][axis];
        self->sides[i] = side_make((double[]){axes[i][0] * inverse, axes[i][1] * inverse}, feather_below);
    }
    card_leave_pivot(self, batch->material->pivot);
    return true;
}

static inline void card_from_quad(card *self, const lens *view, const mote_batch *batch, const mote_quad *quad,
                                  double feather_below) {
    bool is_line = batch->kind == MOTE_BATCH_LINES;
    lens_place(view, quad->position, self->center);
    lens_direction(view, is_line ? (float[3]){0} : quad->right, self->axes[0]);
    lens_direction(view, (float[]){-quad->up[0], -quad->up[1], -quad->up[2]}, self->axes[1]);
    card_leave_pivot(self, is_line ? (float[]){0.5F, 1} : batch->material->pivot);

    double across[2], down[2];
    lens_foreshorten(view, self->center, self->axes[1], down);
    if (is_line) {
        double length = sqrt(down[0] * down[0] + down[1] * down[1]);
        double width = length > 0 ? batch->material->line_width / length : 0;
        across[0] = down[1] * width, across[1] = -down[0] * width;
    } else {
        lens_foreshorten(view, self->center, self->axes[0], across);
    }
    self->sides[0] = side_make(across, feather_below);
    self->sides[1] = side_make(down, feather_below);
    /* A line has no width in the scene: all of it is added on the screen. */
    for (int i = 0; is_line && i < 2; i++) self->sides[0].push[i] += across[i] / 2;
}

static inline double card_dim(const card *self) {
    return self->sides[0].dim * self->sides[1].dim;
}

/* False if it has no area, or holds what is not a number. */
static inline bool card_shows(const card *self) {
    double sum = self->center[0] + self->center[1] + self->center[2];
    for (int i = 0; i < 2; i++) sum += self->sides[i].pixels[0] + self->sides[i].pixels[1];
    return is_finite(sum) && card_dim(self) > 0;
}

/* Fills in the place, uv and feather of the point that lies at `signs`, from -1 to 1, along u and v. */
static inline void card_corner(const card *self, const lens *view, const double signs[2], corner *point) {
    for (int i = 0; i < 3; i++) {
        point->at[i] = self->center[i] + (self->axes[0][i] * signs[0] + self->axes[1][i] * signs[1]) / 2;
    }
    double w = lens_w(view, point->at[AT_Z]);
    for (int i = 0; i < 2; i++) {
        point->at[i] += (self->sides[0].push[i] * signs[0] + self->sides[1].push[i] * signs[1]) * w;
        point->at[AT_U + i] = 0.5 + signs[i] * (1 + self->sides[i].feather) / 2;
        point->at[AT_FEATHER + i] = self->sides[i].feather;
    }
}

#endif
