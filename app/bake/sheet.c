/* A sprite sheet, and its map in TexturePacker's JSON hash form. */
#include "bake/encoder.h"

#include "messages.h"
#include "renderer.h"

#include <stdlib.h>

typedef struct {
    encoder base;
    const clip *clip;
    int columns;
    mote_image sheet;
    output *picture, *map;
    const char *file_name; /* without its folder */
    int stem_length;
} sheet_encoder;

static bool add(encoder *base, int frame, const mote_image *cell) {
    sheet_encoder *self = (sheet_encoder *)base;
    size_t left = (size_t)(frame % self->columns) * cell->width, top = (size_t)(frame / self->columns) * cell->height;
    for (size_t y = 0; y < (size_t)cell->height; y++) {
        memcpy(self->sheet.pixels + ((top + y) * self->sheet.width + left) * 4, cell->pixels + y * cell->width * 4,
               (size_t)cell->width * 4);
    }
    return true;
}

/* Writes the text and frees it. NULL is a failure that was told already. */
static bool put(output *file, char *text) {
    if (text) output_write(file, text, strlen(text));
    bool made = text != NULL;
    free(text);
    return made;
}

static bool put_frame_name(const sheet_encoder *self, const char *before, int frame) {
    return put(self->map, format_text("%s%s", frame ? "," : "", before)) &&
           put(self->map, format_json_string("%.*s-%04d.png", self->stem_length, self->file_name, frame));
}

static bool put_frame(const sheet_encoder *self, int frame) {
    int width = self->clip->width, height = self->clip->height;
    return put_frame_name(self, "\n    ", frame) &&
           put(self->map, format_text(": {\n"
                                      "      \"frame\": {\"x\": %d, \"y\": %d, \"w\": %d, \"h\": %d},\n"
                                      "      \"rotated\": false,\n"
                                      "      \"trimmed\": false,\n"
                                      "      \"spriteSourceSize\": {\"x\": 0, \"y\": 0, \"w\": %d, \"h\": %d},\n"
                                      "      \"sourceSize\": {\"w\": %d, \"h\": %d}\n"
                                      "    }",
                                      frame % self->columns * width, frame / self->columns * height, width, height,
                                      width, height, width, height));
}

static bool write_map(const sheet_encoder *self) {
    const clip *wanted = self->clip;
    bool done = put(self->map, format_text("{\n  \"frames\": {"));
    for (int frame = 0; done && frame < wanted->count; frame++) done = put_frame(self, frame);
    done = done && put(self->map, format_text("\n  },\n  \"animations\": {\n    ")) &&
           put(self->map, format_json_string("%.*s", self->stem_length, self->file_name)) &&
           put(self->map, format_text(": ["));
    for (int frame = 0; done && frame < wanted->count; frame++) done = put_frame_name(self, "\n      ", frame);
    return done &&
           put(self->map, format_text("\n    ]\n  },\n  \"meta\": {\n    \"app\": \"Mote\",\n"
                                      "    \"version\": \"1.0\",\n    \"image\": ")) &&
           put(self->map, format_json_string("%s", self->file_name)) &&
           put(self->map, format_text(",\n    \"format\": \"RGBA8888\",\n"
                                      "    \"size\": {\"w\": %d, \"h\": %d},\n"
                                      "    \"scale\": \"1\",\n"
                                      "    \"frameRate\": %.9g,\n"
                                      "    \"premultipliedAlpha\": %s\n  }\n}\n",
                                      self->sheet.width, self->sheet.height, wanted->rate,
                                      wanted->alpha == ALPHA_PREMULTIPLIED ? "true" : "false")) &&
           output_flush(self->map);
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

encoder *sheet_encoder_open(const clip *wanted) {
    sheet_encoder *self = allocate(1, sizeof *self);
    if (!self) return NULL;
    const int *grid = wanted->stage->given->sheet;
    const char *slash = strrchr(wanted->path, '/'), *dot = strrchr(wanted->path, '.');
    *self = (sheet_encoder){{false, add, finish, close_encoder}, wanted, grid[0]};
    self->file_name = slash ? slash + 1 : wanted->path;
    self->stem_length = (int)(dot - self->file_name);

    char *map_path = format_text("%.*s.json", (int)(dot - wanted->path), wanted->path);
    if (map_path) self->picture = open_clip_output(wanted, wanted->path);
    if (self->picture) self->map = open_clip_output(wanted, map_path);
    free(map_path);
    if (self->map && allocate_picture(&self->sheet, grid[0] * wanted->width, grid[1] * wanted->height)) {
        return &self->base;
    }
    close_encoder(&self->base);
    return NULL;
}
