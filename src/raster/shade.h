/* Filling a page with the pixels of patches and triangles, and with their inputs: see program/shader.h. */
#ifndef MOTE_RASTER_SHADE_H
#define MOTE_RASTER_SHADE_H

#include "raster/page.h"
#include "raster/triangle.h"

/* An input over the patch or triangle in hand. */
typedef struct {
    planes plane;
    enum { SAME_ALL_OVER, AT_CENTER, AT_INNER, FROM_GRADIENT } how; /* for a triangle */
} varying;

typedef struct shading {
    pixel_page page;
    bool reads_directions; /* a normal or a tangent */
    float axes[3][3];      /* the scene's directions of eye space's x, y and z, each one unit long */

    /* The WIDTH records in hand. */
    wide inputs[PIXEL_CHANNELS];
    wide dims;

    /* The one in hand. */
    float dim;
    float far_end[PIXEL_INPUTS]; /* the colour and channels at the second end of a strip's piece */

    bool looks_away;                    /* the face in hand */
    varying lanes[PIXEL_INPUTS], alpha; /* for each of the page's lanes, and for its `alphas` */
} shading;

void WIDE_NAME(mote_shade_begin)(shading *self, const easel *at, const pass *batch, fragments *out);

/* Takes WIDTH records in hand, and then one of them. */
void WIDE_NAME(mote_shade_records)(shading *self, const shapes *records, const cell_pairs *cells);
void WIDE_NAME(mote_shade_record)(shading *self, const record_lanes *records, int lane);

void WIDE_NAME(mote_shade_patch)(shading *self, const patches *all, int lane);

/* Takes a face in eye space, then each triangle that is left of it on the screen, and then each run of that. */
void WIDE_NAME(mote_shade_face)(shading *self, const corner face[3]);
void WIDE_NAME(mote_shade_triangle)(shading *self, const triangle *shape);
void WIDE_NAME(mote_shade_run)(shading *self, const triangle *shape, const triangle_run *here);

#endif
