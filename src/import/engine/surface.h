/* What the engines' materials have in common, as the keys of a draw. */
#ifndef MOTE_IMPORT_SURFACE_H
#define MOTE_IMPORT_SURFACE_H

#include "import/json.h"

typedef struct {
    const mote_json *texture; /* NULL is plain white */
    const char *blend;        /* NULL is alpha */
    double color[4];          /* it may pass 1 */
    double glow[3];           /* added to the colour */
    const mote_json *glow_map;
    double uv_scale[2], uv_offset[2];         /* with y from the top */
    double flip[2];                           /* the shares of the particles whose texture is mirrored in x and in y */
    const mote_json *own_color, *own_opacity; /* values for the draw, which the colour above multiplies */
    double softness;
    bool is_sideways;                  /* the texture's left is at the card's top */
    bool alpha_from_red;               /* of the texel times the colour */
    bool ignores_alpha, blends_frames; /* for whoever fetches the texture, and writes the sheet */
    bool is_lit, is_premultiplied, is_nearest, ignores_depth;
} mote_surface;

#define PLAIN_SURFACE ((mote_surface){.color = {1, 1, 1, 1}, .uv_scale = {1, 1}})

/* A built-in texture that stands in for a sheet is one whole picture. */
static inline bool has_cells(const mote_surface *surface) {
    return surface->texture && surface->texture->stand_in;
}

/* The keys for a draw of this type. `brightness` is what was taken out of the particles' own colours. */
mote_json *mote_surface_json(mote_importer *importer, const mote_surface *surface, const char *type, double brightness);

#endif
