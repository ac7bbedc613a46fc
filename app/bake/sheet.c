/* A sprite sheet, and its map. */
#include "bake/encoder.h"

#include "messages.h"
#include "png_file.h"

#include <stdlib.h>
#include <sys/stat.h>

typedef struct {
    encoder base;
    const clip *clip;
    int columns;
    mote_image sheet;
    output *picture, *map;
} sheet_encoder;

static bool add(encoder *base, int frame, const bitmap *picture) {
    const mote_image *cell = &picture->bytes;
    sheet_encoder *self = (sheet_encoder *)base;
    size_t left = (size_t)(frame % self->columns) * cell->width, top = (size_t)(frame / self->columns) * cell->height;
    for (size_t y = 0; y < (size_t)cell->height; y++) {
        memcpy(self->sheet.pixels + ((top + y) * self->sheet.width + left) * 4, cell->pixels + y * cell->width * 4,
               (size_t)cell->width * 4);
    }
    return true;
}

static bool write_map(const sheet_encoder *self) {
    const clip *wanted = self->clip;
    const char *image = without_folder(wanted->path);
    char *name = format_text("%.*s", (int)(strrchr(image, '.') - image), image);
    mote_sheet_layout layout = {.name = name,
                                .image = image,
                                .columns = self->columns,
                                .rows = wanted->count / self->columns,
                                .cell_width = wanted->style.width,
                                .cell_height = wanted->style.height,
                                .duration = wanted->stage->preview.duration,
                                .premultiplied = wanted->style.alpha == ALPHA_PREMULTIPLIED &&
                                                 wanted->style.pass == MOTE_PASS_COLOR};
    size_t size = mote_sheet_map(&layout, NULL, 0);
    char *text = name ? allocate(size + 1, 1) : NULL;
    if (text) output_write(self->map, text, mote_sheet_map(&layout, text, size + 1));
    bool done = text && output_flush(self->map);
    free(text);
    free(name);
    return done;
}

static bool finish(encoder *base) {
    sheet_encoder *self = (sheet_encoder *)base;
    return write_png(self->picture, &self->sheet) && write_map(self) && output_commit_owned(&self->picture) &&
           output_commit_owned(&self->map);
}

static void close_encoder(encoder *base) {
    sheet_encoder *self = (sheet_encoder *)base;
    output_discard(self->picture);
    output_discard(self->map);
    free(self->sheet.pixels);
    free(self);
}

static bool is_mote_map(const char *path) {
    size_t size;
    char *text = read_file(path, &size, NULL);
    mote_document *map = text ? mote_document_parse(text, size, NULL, NULL) : NULL;
    const mote_node *app = map && mote_document_find(map, "frames") ? mote_document_find(map, "meta.app") : NULL;
    bool found = app && app->type == MOTE_NODE_STRING && !strcmp(app->string, "Mote");
    mote_document_destroy(map);
    free(text);
    return found;
}

/* The user named the picture and not its map, so the map replaces nothing but an older map. */
static output *open_map(const clip *wanted, const char *path) {
    struct stat old;
    if (stat(path, &old) != 0) return output_open(path, OUTPUT_NEW);
    if (!stage_allows_output(wanted->stage, path)) return NULL;
    if (S_ISREG(old.st_mode) && is_mote_map(path)) return output_open(path, OUTPUT_REPLACE);
    complain(
        "the sheet's map would overwrite %s, which is not a map that mote wrote; choose another name for the sheet",
        path);
    return NULL;
}

encoder *sheet_encoder_open(const clip *wanted) {
    sheet_encoder *self = allocate(1, sizeof *self);
    if (!self) return NULL;
    const int *grid = wanted->stage->given->sheet;
    const char *dot = strrchr(wanted->path, '.');
    *self = (sheet_encoder){{false, add, finish, close_encoder}, wanted, grid[0]};

    char *map_path = format_text("%.*s.json", (int)(dot - wanted->path), wanted->path);
    if (map_path) self->picture = stage_open_output(wanted->stage, wanted->path);
    if (self->picture) self->map = open_map(wanted, map_path);
    free(map_path);
    if (self->map && allocate_picture(&self->sheet, grid[0] * wanted->style.width, grid[1] * wanted->style.height)) {
        return &self->base;
    }
    close_encoder(&self->base);
    return NULL;
}
