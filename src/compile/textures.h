/* The `texture` and `sheet` of a draw or a map. */
#ifndef MOTE_COMPILE_TEXTURES_H
#define MOTE_COMPILE_TEXTURES_H

#include "language/layout.h"

typedef struct {
    const mote_texture *texture; /* NULL if it was refused */
    int frames;                  /* of each image */
    int image_count;
    bool fades; /* from one frame to the next */
} sheet_texture;

/* `given` is a name, a list of names, or NULL for `fallback`. `sheet` may be NULL. */
sheet_texture mote_read_sheet_texture(compilation *c, emitter_layout *layout, const mote_node *given,
                                      const mote_node *sheet, const char *fallback, bool as_stored);

#endif
