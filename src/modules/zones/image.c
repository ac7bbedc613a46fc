#include "language/objects.h"
#include "modules/module.h"
#include "modules/weights.h"

static const field fields[] = {
    {"image", IMAGE, "An image file, a data: URI, or a built-in texture."},
    {"size", PAIR, "Its width and height.", AT_LEAST(0), .unit = "units"},
    {"color", BOOLEAN, "Gives the particle the pixel's colour.", .fallback = "false"},
    END_OF_FIELDS,
};

/* A larger image is averaged down to this many patches a side, since a random number has only 24 bits. */
enum { MOST_PATCHES = 512, PATCH_NUMBERS = 5 };

/* Each patch's row is its column, its row and its colour, and its weight is its mean alpha. */
static double describe_patch(const void *source, int index, float *row) {
    const mote_image *image = source;
    int across = MIN(image->width, MOST_PATCHES), down = MIN(image->height, MOST_PATCHES);
    int column = index % across, line = index / across, pixels = 0;
    double sums[4] = {0};
    for (int y = line * image->height / down; y < (line + 1) * image->height / down; y++) {
        for (int x = column * image->width / across; x < (column + 1) * image->width / across; x++, pixels++) {
            const uint8_t *pixel = image->pixels + 4 * ((size_t)y * (size_t)image->width + (size_t)x);
            EACH_AXIS(channel) sums[channel] += pixel[channel] * pixel[3];
            sums[3] += pixel[3];
        }
    }
    if (sums[3] == 0) return 0;
    row[0] = (float)column;
    row[1] = (float)line;
    EACH_AXIS(channel) row[2 + channel] = (float)(sums[channel] / sums[3] / 255);
    return sums[3] / pixels;
}

static void build(module_run *run) {
    compilation *c = run->at.s->c;
    const mote_node *source = mote_text(c, run->at.object, "image");
    const mote_image *image = source ? mote_load_image(c, source->string, source->start) : NULL;
    int across = image ? MIN(image->width, MOST_PATCHES) : 1, down = image ? MIN(image->height, MOST_PATCHES) : 1;
    node row[PATCH_NUMBERS] = {0};
    if (image) {
        weighted_rows patches = {image, across * down, PATCH_NUMBERS, describe_patch, "is clear all over"};
        mote_pick_row(&run->at, source, &patches, row);
    }
    node columns = constant(&c->graph, across);
    BIND(&run->names, {"patches", vector_term(columns, constant(&c->graph, down), ZERO)});
    BIND(&run->names, {"patch", vector_term(row[0], row[1], ZERO)});
    BIND(&run->names, {"patch_color", vector_term(row[2], row[3], row[4])});
}

const module_type mote_image_zone_type = {
    .name = "image",
    .help = "An upright picture in the xy plane, weighted by its alpha.",
    .fields = fields,
    .build = build,
    .code = "point = [size.x * ((patch.x + chance(1)) / patches.x - 0.5),"
            "         size.y * (0.5 - (patch.y + chance(2)) / patches.y), 0];"
            "particle.color = color ? clamp(patch_color, 0, 1) : particle.color;",
};
