/* The system's monospaced font as a texture, with the Latin-1 character n in cell n. */
#ifndef MOTE_APP_VIEW_FONT_H
#define MOTE_APP_VIEW_FONT_H

#include "mote/frame.h"

/* Two cells that no character needs. The disc fills its cell, so it is round when it is drawn square. */
enum { CELL_SOLID, CELL_DISC };

/* All zero is none. */
typedef struct {
    mote_texture texture;
    int size;
    int advance, line_height; /* pixels; a cell is one line high, and FONT_MARGIN wider than this on each side */
} font;

enum { FONT_MARGIN = 2 };

/* Makes it anew, unless it has this size in pixels already. */
bool font_prepare(font *self, int size);
void font_free(font *self);

#endif
