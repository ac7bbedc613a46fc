/* What is too faint to see. Fitting leaves no room for it, and then fades it out toward the picture's edges. Both
 * functions compare a picture of the clip with `empty`, which is the background alone. */
#ifndef MOTE_APP_BAKE_FAINT_H
#define MOTE_APP_BAKE_FAINT_H

#include "bake/clip.h"

/* The edges of some pixels, from the top left. `low` is above `high` if there are none. */
typedef struct {
    int low[2], high[2];
} pixel_box;

/* Widens the box to hold each pixel that can be seen. With `however_faint`, to hold each that was drawn on. */
void cover_pixels(pixel_box *box, const clip *wanted, const mote_image *picture, const mote_image *empty,
                  bool however_faint);

/* Data and floats are left as they are, and a scene goes on to the picture's edges. */
bool can_fade_toward_rim(const clip *wanted);

/* Fades what is faint to nothing at the clip's rim, so that it is not cut off in a straight line. */
void fade_toward_rim(const clip *wanted, mote_image *picture, const mote_image *empty);

#endif
