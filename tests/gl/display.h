/* A private X server, on which programs open real windows. */
#ifndef MOTE_TESTS_GL_DISPLAY_H
#define MOTE_TESTS_GL_DISPLAY_H

#include "command/shell.h"

enum { SCREEN_WIDTH = 800, SCREEN_HEIGHT = 450 };

/* A group's set-up and tear-down. Between them, DISPLAY names the server. */
int start_display(void **state);
int stop_display(void **state);

/* What is on the screen now. It lasts until the next call. */
mote_image capture_screen(void);

/* Fails the test if the condition does not come true within a minute. */
#define wait_until(condition)                                                                                          \
    for (int tries = 0; !(condition); tries++) {                                                                       \
        if (tries == 1200) fail_with("gave up waiting until %s", #condition);                                          \
        nap();                                                                                                         \
    }

/* A twentieth of a second. */
void nap(void);

#endif
