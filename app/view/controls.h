/* What keys and the mouse do. */
#ifndef MOTE_APP_VIEW_CONTROLS_H
#define MOTE_APP_VIEW_CONTROLS_H

#include "viewer.h"

#include "base/error.h"

void handle_event(viewer *self, const SDL_Event *event);

/* Shows a line for a moment. */
PRINTF_LIKE(2) void announce(viewer *self, const char *format, ...);

#endif
