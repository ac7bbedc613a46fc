/* A clip's frames, one after another. */
#ifndef MOTE_APP_BAKE_FILM_H
#define MOTE_APP_BAKE_FILM_H

#include "bake/loop.h"
#include "performance.h"

typedef struct {
    const clip *clip;
    darkroom darkroom;
    mote_effect *for_pass, *repeated; /* the stage's effect and the loop's, as the clip needs them compiled; or NULL */
    int frame;                        /* the one that it has reached */

    /* The picture is the first's. A loop that cross-fades has a second, one period behind. */
    struct reel {
        performance playing;
        int64_t lead; /* frames played before the clip's first */
    } reels[2];
    int reel_count;
    double origin; /* the time of the first frame that is played, seen or not */
    bitmap empty;  /* the background alone, once film_empty_picture has drawn it */
} film;

/* Plays with the stage's camera as it is now. Close the film even if this fails. */
bool film_open(film *self, const clip *wanted, const loop_plan *loop, renderer *drawing);
void film_close(film *self);

/* Plays on to a frame. It is the same whichever frames were drawn before it. */
bool film_advance(film *self, int frame);

/* It allocates a picture that is all zero. */
bool film_draw(film *self, bitmap *picture);

/* The background alone, which the film owns; or NULL. */
const mote_image *film_empty_picture(film *self);

#endif
