/* Packs a list of sprite sheets into one grid of equal cells, so that a renderer binds one texture for them all. */
#include "assets/cache.h"

#include "base/error.h"
#include "base/hash.h"

typedef struct {
    int x, y, width, height;
} rectangle;

static int larger(int a, int b) {
    return a > b ? a : b;
}

static int divide_up(int a, int b) {
    return (a + b - 1) / b;
}

typedef struct {
    int start, length;
} span;

/* The pixels that lie wholly inside one of a side's equal parts. Where the side does not divide, a pixel that a border
 * runs through may have been painted for either cell, so it belongs to neither. A part too small to hold a whole pixel
 * takes the one at its middle. */
static span part_of(int side, int parts, int index) {
    int start = divide_up(index * side, parts), end = (index + 1) * side / parts;
    if (start < end) return (span){start, end - start};
    return (span){(int)((int64_t)(2 * index + 1) * side / parts / 2), 1};
}

static rectangle cell_of(const mote_image *image, int columns, int rows, int cell) {
    span across = part_of(image->width, columns, cell % columns), down = part_of(image->height, rows, cell / columns);
    return (rectangle){across.start, down.start, across.length, down.length};
}

static uint8_t *pixel_at(const mote_image *image, int x, int y) {
    return image->pixels + ((size_t)y * (size_t)image->width + (size_t)x) * 4;
}

typedef struct {
    int index[2];
    uint32_t weight[2]; /* out of 256 */
} neighbours;

/* The two of `from` pixels that the centre of pixel `at` of `to` lies between. */
static neighbours neighbours_of(int at, int to, int from) {
    int place = larger(0, (int)((int64_t)(2 * at + 1) * from * 128 / to) - 128);
    uint32_t fraction = (uint32_t)place % 256;
    return (neighbours){{place / 256, place / 256 + (place / 256 + 1 < from)}, {256 - fraction, fraction}};
}

/* Bilinear, with colours weighted by alpha so that those of clear pixels do not bleed. */
static void blend_pixel(const mote_image *image, rectangle cell, neighbours across, neighbours down, uint8_t *out) {
    uint64_t sum[3] = {0}, alpha = 0;
    for (int i = 0; i < 4; i++) {
        const uint8_t *pixel = pixel_at(image, cell.x + across.index[i % 2], cell.y + down.index[i / 2]);
        /* The 1 keeps the colour of a wholly clear patch, so that a white texture stays white throughout. */
        uint64_t weight = (uint64_t)across.weight[i % 2] * down.weight[i / 2] * (pixel[3] * 1024U + 1);
        for (int channel = 0; channel < 3; channel++) sum[channel] += weight * pixel[channel];
        alpha += weight;
    }
    for (int channel = 0; channel < 3; channel++) out[channel] = (uint8_t)((sum[channel] + alpha / 2) / alpha);
    out[3] = (uint8_t)((alpha + (1 << 25)) >> 26);
}

static void stretch(const mote_image *source, rectangle from, const mote_image *target, rectangle to) {
    for (int y = 0; y < to.height; y++) {
        uint8_t *row = pixel_at(target, to.x, to.y + y);
        if (from.width == to.width && from.height == to.height) {
            memcpy(row, pixel_at(source, from.x, from.y + y), (size_t)to.width * 4);
            continue;
        }
        neighbours down = neighbours_of(y, to.height, from.height);
        for (int x = 0; x < to.width; x++, row += 4) {
            blend_pixel(source, from, neighbours_of(x, to.width, from.width), down, row);
        }
    }
}

/* The arguments of mote_assets_texture, bar the images. */
typedef struct {
    int count, columns, rows, frames;
} layout;

/* Makes the squarest grid that has `cells` of this size, with its pixels still to be filled. */
static bool make_grid(mote_assets *assets, int cells, int width, int height, mote_texture *texture, mote_error *error) {
    int columns = 1;
    while (columns < cells && (columns + 1) * width <= MAX_IMAGE_SIDE &&
           columns * width < divide_up(cells, columns) * height) {
        columns++;
    }
    int rows = divide_up(cells, columns);
    if (rows * height > MAX_IMAGE_SIDE) {
        mote_fail(error, MOTE_ERROR_INPUT,
                  "%d cells of %d by %d pixels do not fit in one texture, whose sides are at most %d; use fewer or "
                  "smaller images",
                  cells, width, height, MAX_IMAGE_SIDE);
        return false;
    }
    *texture = (mote_texture){0, {columns * width, rows * height, NULL}, columns, rows};
    size_t pixels = (size_t)texture->image.width * (size_t)texture->image.height;
    texture->image.pixels = mote_assets_take(assets, pixels, 4, "packing these images into one texture", error);
    return texture->image.pixels != NULL;
}

static bool repack(mote_assets *assets, const mote_image *const *images, layout sheet, mote_texture *texture,
                   mote_error *error) {
    int width = 1, height = 1;
    for (int i = 0; i < sheet.count; i++) {
        width = larger(width, images[i]->width / sheet.columns);
        height = larger(height, images[i]->height / sheet.rows);
    }
    if (!make_grid(assets, sheet.count * sheet.frames, width, height, texture, error)) return false;
    const mote_image *grid = &texture->image;
    /* Spare cells repeat the first ones, so that they bring no colour of their own into the texture. */
    for (int cell = 0; cell < texture->columns * texture->rows; cell++) {
        const mote_image *image = images[cell / sheet.frames % sheet.count];
        stretch(image, cell_of(image, sheet.columns, sheet.rows, cell % sheet.frames), grid,
                cell_of(grid, texture->columns, texture->rows, cell));
    }
    return true;
}

const mote_texture *mote_assets_texture(mote_assets *assets, const mote_image *const *images, int count, int columns,
                                        int rows, int frames, mote_error *error) {
    if (count < 1 || frames < 1 || columns < 1 || rows < 1 || (int64_t)columns * rows > MAX_CELLS ||
        frames > columns * rows || (int64_t)count * frames > MAX_CELLS) {
        mote_fail(error, MOTE_ERROR_INPUT,
                  "a list of %d images with %d frames in %d by %d cells is not possible: the frames must fit the "
                  "sheet, and there must be from 1 to %d cells in all",
                  count, frames, columns, rows, MAX_CELLS);
        return NULL;
    }
    layout sheet = {count, columns, rows, frames};
    uint64_t id = hash_bytes(0, &sheet, sizeof sheet);
    for (int i = 0; i < count; i++) id = hash_word(id, ((const mote_hashed_image *)images[i])->hash);
    const void **slot = mote_assets_slot(assets, ASSET_TEXTURE, &id, sizeof id, error);
    if (!slot || *slot) return slot ? *slot : NULL;

    mote_texture *texture = mote_arena_take(assets->arena, 1, sizeof *texture);
    if (!texture) {
        mote_fail_memory(error);
        return NULL;
    }
    *texture = (mote_texture){0, *images[0], columns, rows};
    bool is_grid = count == 1 && images[0]->width % columns == 0 && images[0]->height % rows == 0;
    if (!is_grid && !repack(assets, images, sheet, texture, error)) return NULL;
    texture->id = id;
    *slot = texture;
    return texture;
}

const mote_texture *mote_assets_as_stored(mote_assets *assets, const mote_texture *plain, mote_error *error) {
    uint64_t id = hash_word(plain->id, true);
    const void **slot = mote_assets_slot(assets, ASSET_TEXTURE, &id, sizeof id, error);
    if (!slot || *slot) return slot ? *slot : NULL;
    mote_texture *made = mote_arena_take(assets->arena, 1, sizeof *made);
    if (!made) mote_fail_memory(error);
    if (made) *made = (mote_texture){id, plain->image, plain->columns, plain->rows, .as_stored = true};
    return *slot = made;
}

const mote_texture *mote_assets_join(mote_assets *assets, const mote_texture *const *textures, int count,
                                     mote_error *error) {
    if (count == 1) return textures[0];
    int width = 1, height = 1, cells = 0;
    uint64_t id = 0;
    for (int i = 0; i < count; i++) {
        width = larger(width, textures[i]->image.width / textures[i]->columns);
        height = larger(height, textures[i]->image.height / textures[i]->rows);
        cells += textures[i]->columns * textures[i]->rows;
        id = hash_word(id, textures[i]->id);
    }
    mote_texture *joint = mote_arena_take(assets->arena, 1, sizeof *joint);
    if (!joint) mote_fail_memory(error);
    if (!joint || !make_grid(assets, cells, width, height, joint, error)) return NULL;
    joint->id = id;
    /* Spare cells repeat the first ones here too. */
    for (int cell = 0, i = 0, own = 0; cell < joint->columns * joint->rows; cell++, own++) {
        if (own == textures[i]->columns * textures[i]->rows) i = (i + 1) % count, own = 0;
        const mote_texture *from = textures[i];
        stretch(&from->image, cell_of(&from->image, from->columns, from->rows, own), &joint->image,
                cell_of(&joint->image, joint->columns, joint->rows, cell));
    }
    return joint;
}
