/* Makes finished pictures of frames. A plain picture is drawn straight into its bytes. Any other is drawn in floats,
 * shrunk if it was supersampled, cross-faded, and then finished as light or as data. */
#ifndef MOTE_APP_DARKROOM_H
#define MOTE_APP_DARKROOM_H

#include "bitmap.h"
#include "mote/finish.h"
#include "renderer.h"

/* What a picture is to be. */
typedef struct {
    int width, height;
    backdrop background;
    alpha_mode alpha;
    bool in_floats;
    int supersampling;         /* it is drawn this many times as wide and as high */
    const mote_finish *finish; /* NULL to blend in sRGB */

    /* For any but colour, the background, the alpha and the finish do not apply. */
    mote_pass pass;
    float pass_scale; /* that the effect was compiled with */
} picture_style;

typedef struct {
    picture_style style;
    renderer *renderer;
    mote_finisher *finisher;
    mote_float_image large, filter; /* at the size that is drawn */
    mote_float_image takes[2];      /* at the picture's size. All four get their pixels when they are first needed */
    bool has_cut_motion;            /* the motion pass has met a movement too large to hold */
} darkroom;

/* It borrows the renderer. Close it even if this fails. */
bool darkroom_open(darkroom *self, const picture_style *style, renderer *drawing, const mote_finisher_options *machine);
void darkroom_close(darkroom *self);

/* Compiles what the effect's frames will need. */
bool darkroom_prepare(darkroom *self, const mote_effect *effect);

/* Shows `frame`, or unless `other` is NULL a mix that has this share of that. It allocates a picture that is all zero.
 */
bool darkroom_develop(darkroom *self, const mote_frame *frame, const mote_frame *other, float share, bitmap *picture);

#endif
