/* All that `mote view` holds. controls.c changes it, overlay.c shows it, and view.c runs the loop. */
#ifndef MOTE_APP_VIEW_VIEWER_H
#define MOTE_APP_VIEW_VIEWER_H

#include "canvas.h"
#include "playlist.h"

typedef enum { DRAG_NONE, DRAG_CLICK, DRAG_ORBIT, DRAG_PAN, DRAG_TIMELINE } drag_kind;

/* Seconds, smoothed over a few frames. */
typedef struct {
    double step, draw, frame;
} frame_times;

typedef struct {
    window window;
    canvas canvas;
    playback playback;
    playlist playlist;

    bool paused, shows_grid, shows_keys, shows_overlay;
    bool screenshot_wanted, quitting, failed;
    int slowness; /* time passes this many times more slowly */
    drag_kind drag;
    SDL_Point pressed; /* in pixels: where a click began, or a drag has got to */

    frame_times times;
    double grid_spacing;
    char notice[300]; /* shown for a moment */
    Uint64 notice_until;
} viewer;

#endif
