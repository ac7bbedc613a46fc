#include "canvas.h"

void premultiply(const float color[3], float alpha, uint16_t out[4]) {
    for (int i = 0; i < 4; i++) out[i] = (uint16_t)((i < 3 ? color[i] : 1) * alpha * 65535 + 0.5f);
}

void draw_records(const window *into, const mote_view *view, const mote_texture *texture, mote_batch batch,
                  const void *records) {
    mote_material material = {
        .texture = texture, .intensity = 1, .cell_scale = 1, .pivot = {0.5f, 0.5f}, .line_width = into->density};
    batch.material = &material;
    mote_frame frame = {*view, &batch, batch.count > 0, records, (size_t)batch.count * batch.stride};
    mote_gl_draw(into->surface.renderer, &frame, &into->target, NULL);
}

mote_view pixel_view(const window *into) {
    float width = (float)into->target.width, height = (float)into->target.height;
    return (mote_view){.position = {width / 2, -height / 2, 1},
                       .right = {1, 0, 0},
                       .up = {0, 1, 0},
                       .forward = {0, 0, -1},
                       .parallel = true,
                       .half_height = height / 2,
                       .aspect = width / height,
                       .far_plane = 2};
}

void canvas_shape(canvas *self, SDL_Rect box, int cell, uint32_t color) {
    if (self->count == MOST_MARKS || box.w <= 0) return;
    mote_sprite *mark = &self->marks[self->count++];
    *mark = (mote_sprite){{box.x + box.w / 2.0f, -box.y - box.h / 2.0f}, box.w, box.h, .cell = (uint16_t)cell};
    float channels[4];
    for (int i = 0; i < 4; i++) channels[i] = (float)(color >> (24 - 8 * i) & 255) / 255;
    premultiply(channels, channels[3], mark->color);
}

/* The font's cell for the next character, which is "?" beyond Latin-1. */
static int take_character(const char **text) {
    const unsigned char *start = (const unsigned char *)*text, *end = start + 1;
    while ((*end & 0xC0) == 0x80) end++;
    *text = (const char *)end;
    if (*start < 0x80) return *start < ' ' ? ' ' : *start;
    return end - start == 2 && (*start & 0xFE) == 0xC2 ? (*start & 3) << 6 | (start[1] & 0x3F) : '?';
}

void canvas_text(canvas *self, int x, int y, const char *text, int most, uint32_t color) {
    SDL_Rect cell = {x - FONT_MARGIN, y, self->font.advance + 2 * FONT_MARGIN, self->font.line_height};
    for (; *text && most > 0; most--, cell.x += self->font.advance) {
        int character = take_character(&text);
        if (character != ' ') canvas_shape(self, cell, character, color);
    }
}

int canvas_length(const char *text) {
    int length = 0;
    for (; *text; length++) take_character(&text);
    return length;
}

void canvas_flush(canvas *self, const window *into) {
    mote_view view = pixel_view(into);
    mote_batch batch = {MOTE_BATCH_SPRITES, .count = self->count, .stride = sizeof *self->marks};
    draw_records(into, &view, &self->font.texture, batch, self->marks);
    self->count = 0;
}
