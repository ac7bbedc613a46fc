/* What `render` is to make. A still is a clip of one frame. */
#ifndef MOTE_APP_BAKE_CLIP_H
#define MOTE_APP_BAKE_CLIP_H

#include "stage.h"

typedef struct {
    stage *stage;
    const char *path;
    picture_style style; /* of a frame */
    bool hides_scene;    /* the preview's */
    double start, rate;  /* frame n shows start + n / rate */
    int count;           /* of the whole clip */
    int first, end;      /* the frames to write */
    int rim;             /* pixels at each edge that fitting has cleared of all but what is faint; else 0 */
} clip;

#endif
