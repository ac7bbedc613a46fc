#include "raster/sheet.h"

#include "base/memory.h"
#include "geometry/mipmaps.h"
#include "geometry/numbers.h"

static level_image level_of(const sheet *self, int cell, int level) {
    return (level_image){self->texels + (size_t)cell * (size_t)self->cell_stride + self->offsets[level],
                         level_side(self->width, level), level_side(self->height, level)};
}

static sheet_format choose_format(const mote_image *image) {
    sheet_format format = SHEET_SOLID;
    const uint8_t *pixel = image->pixels;
    for (size_t left = (size_t)image->width * (size_t)image->height; left; left--, pixel += 4) {
        if (pixel[3] && (pixel[0] & pixel[1] & pixel[2]) != 255) return SHEET_COLOR;
        if (pixel[3] != 255) format = SHEET_MASK;
    }
    return format;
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

/* In place: a texel's alpha is read for the last time when it is packed itself. */
static void pack_neighbours(level_image image) {
    for (int y = 0; y < image.height; y++) {
        uint32_t *row = row_of(image, y), *below = row_of(image, y + 1 < image.height ? y + 1 : y);
        for (int x = 0; x < image.width; x++) {
            int right = x + 1 < image.width ? x + 1 : x;
            row[x] = row[x] >> 24 | row[right] >> 24 << 8 | below[x] >> 24 << 16 | below[right] >> 24 << 24;
        }
    }
}

static void fill_cell(sheet *self, const mote_texture *texture, int cell) {
    premultiply_cell(texture, cell, level_of(self, cell, 0));
    for (int level = 0; level < self->levels; level++) {
        level_image image = level_of(self, cell, level);
        if (level + 1 < self->levels) shrink_level(image, level_of(self, cell, level + 1));
        self->hulls[(size_t)cell * (size_t)self->levels + (size_t)level] = find_hull(image);
        if (self->format == SHEET_MASK) pack_neighbours(image);
    }
}

sheet *mote_sheet_create(const mote_allocator *allocator, const mote_texture *texture) {
    sheet plan = {.format = choose_format(&texture->image),
                  .width = texture->image.width / texture->columns,
                  .height = texture->image.height / texture->rows,
                  .cells = texture->columns * texture->rows};
    if (plan.format == SHEET_SOLID) plan.width = plan.height = 1;
    /* A record's 16 bits reach no further, even by a cross-fade. */
    if (plan.cells > UINT16_MAX + 2) plan.cells = UINT16_MAX + 2;
    for (; plan.width >> plan.levels || plan.height >> plan.levels; plan.levels++) {
        plan.offsets[plan.levels] = plan.cell_stride;
        plan.cell_stride += level_side(plan.width, plan.levels) * level_side(plan.height, plan.levels);
    }
    size_t hulls = (size_t)plan.cells * (size_t)plan.levels;
    size_t texels = (size_t)plan.cells * (size_t)plan.cell_stride + (size_t)plan.width + 1;
    plan.bytes = sizeof plan + hulls * sizeof(hull) + texels * sizeof(uint32_t);

    sheet *self = mote_allocate_zeroed(allocator, 1, plan.bytes);
    if (!self) return NULL;
    *self = plan;
    self->hulls = (hull *)(self + 1);
    self->texels = (uint32_t *)(self->hulls + hulls);
    for (int cell = 0; cell < self->cells; cell++) fill_cell(self, texture, cell);
    return self;
}
