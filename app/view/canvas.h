/* Text and rectangles, in pixels from the window's top left. They are sprites, drawn as any others are. */
#ifndef MOTE_APP_VIEW_CANVAS_H
#define MOTE_APP_VIEW_CANVAS_H

#include "font.h"
#include "window.h"

enum { MOST_MARKS = 4096 };

typedef struct {
    font font;
    mote_sprite marks[MOST_MARKS];
    int count;
} canvas;

/* Colours are 0xRRGGBBAA. */
void canvas_shape(canvas *self, SDL_Rect box, int cell, uint32_t color);

/* Writes at most `most` characters of a line of UTF-8. */
void canvas_text(canvas *self, int x, int y, const char *text, int most, uint32_t color);

/* How many characters the text has. */
int canvas_length(const char *text);

/* Draws all that was marked, and forgets it. */
void canvas_flush(canvas *self, const window *into);

/* For the viewer's own drawing: a record's colour, and one batch that ignores depth. */
void premultiply(const float color[3], float alpha, uint16_t out[4]);
void draw_records(const window *into, const mote_view *view, const mote_texture *texture, mote_batch batch,
                  const void *records);

/* One unit is a pixel, with the origin at the top left and y negative below it. */
mote_view pixel_view(const window *into);

#endif
