#include "raster/sheet.h"

#include "base/memory.h"
#include "geometry/mipmaps.h"
#include "geometry/numbers.h"

static level_image level_of(const sheet *self, int cell, int level) {
    return (level_image){self->texels + (size_t)cell * (size_t)self->cell_stride + self->offsets[level],
                         level_side(self->width, level), level_side(self->height, level)};
}

static sheet_format choose_format(const mote_texture *texture) {
    bool is_white = true, is_grey = true;
    const uint8_t *pixel = texture->image.pixels;
    for (size_t left = (size_t)texture->image.width * (size_t)texture->image.height; left; left--, pixel += 4) {
        bool is_even = pixel[0] == pixel[1] && pixel[0] == pixel[2];
        is_white &= texture->as_stored ? is_even && pixel[0] == pixel[3] : !pixel[3] || (is_even && pixel[0] == 255);
        is_grey &= is_even && pixel[3] == 255;
        if (!is_white && !is_grey) return SHEET_COLOR;
    }
    return !is_white ? SHEET_GREY : is_grey ? SHEET_SOLID : SHEET_MASK;
}

static hull find_hull(level_image image) {
    hull found = {{{2, -2}, {2, -2}, {2, -2}, {2, -2}}};
    for (int y = 0; y < image.height; y++) {
        const uint32_t *row = row_of(image, y);
        int first = 0, last = image.width - 1;
        while (first <= last && !row[first]) first++;
        while (first <= last && !row[last]) last--;
        if (first > last) continue;
        /* The filter spreads a texel as far as the centres of its neighbours. */
        double left = greater((first - 0.5) / image.width, 0), right = lesser((last + 1.5) / image.width, 1);
        double top = greater((y - 0.5) / image.height, 0), bottom = lesser((y + 1.5) / image.height, 1);
        double low[HULL_AXES] = {left, top, left + top, left - bottom};
        double high[HULL_AXES] = {right, bottom, right + bottom, right - top};
        for (int i = 0; i < HULL_AXES; i++) {
            found.bounds[i][0] = (float)lesser(found.bounds[i][0], low[i]);
            found.bounds[i][1] = (float)greater(found.bounds[i][1], high[i]);
        }
    }
    return found;
}

/* In place: moves the rows apart, and repeats the first column and row after the last. */
static level_image add_border(level_image image) {
    level_image wider = {image.texels, image.width + 1, image.height + 1};
    for (int y = image.height; y--;) {
        uint32_t *row = memmove(row_of(wider, y), row_of(image, y), (size_t)image.width * sizeof(uint32_t));
        row[image.width] = row[0];
    }
    memcpy(row_of(wider, image.height), wider.texels, (size_t)wider.width * sizeof(uint32_t));
    return wider;
}

/* In place, for a level with its border: a texel's red is read for the last time when it is packed itself. */
static void pack_neighbours(level_image image) {
    for (int y = 0; y + 1 < image.height; y++) {
        uint32_t *row = row_of(image, y), *below = row_of(image, y + 1);
        for (int x = 0; x + 1 < image.width; x++) {
            row[x] = (row[x] & 255) | (row[x + 1] & 255) << 8 | (below[x] & 255) << 16 | below[x + 1] << 24;
        }
    }
}

static void fill_cell(sheet *self, const mote_texture *texture, int cell) {
    premultiply_cell(texture, cell, level_of(self, cell, 0));
    for (int level = 0; level < self->levels; level++) {
        level_image image = level_of(self, cell, level);
        if (level + 1 < self->levels) shrink_level(image, level_of(self, cell, level + 1));
        self->hulls[(size_t)cell * (size_t)self->levels + (size_t)level] = find_hull(image);
        image = add_border(image);
        if (self->format != SHEET_COLOR) pack_neighbours(image);
    }
}

sheet *mote_sheet_create(const mote_allocator *allocator, const mote_texture *texture) {
    sheet plan = {.format = choose_format(texture),
                  .width = texture->image.width / texture->columns,
                  .height = texture->image.height / texture->rows,
                  .cells = texture->columns * texture->rows};
    if (plan.format == SHEET_SOLID) plan.width = plan.height = 1;
    /* A record's 16 bits reach no further, even by a cross-fade. */
    if (plan.cells > UINT16_MAX + 2) plan.cells = UINT16_MAX + 2;
    for (; plan.width >> plan.levels || plan.height >> plan.levels; plan.levels++) {
        plan.offsets[plan.levels] = plan.cell_stride;
        plan.cell_stride += (level_side(plan.width, plan.levels) + 1) * (level_side(plan.height, plan.levels) + 1);
    }
    size_t hulls = (size_t)plan.cells * (size_t)plan.levels;
    size_t texels = (size_t)plan.cells * (size_t)plan.cell_stride;
    plan.bytes = sizeof plan + hulls * sizeof(hull) + texels * sizeof(uint32_t);

    sheet *self = mote_allocate_zeroed(allocator, 1, plan.bytes);
    if (!self) return NULL;
    *self = plan;
    self->hulls = (hull *)(self + 1);
    self->texels = (uint32_t *)(self->hulls + hulls);
    for (int cell = 0; cell < self->cells; cell++) fill_cell(self, texture, cell);
    return self;
}
