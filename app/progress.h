/* How far long work has come, and how long it will take. It shows on a terminal alone, after half a second. */
#ifndef MOTE_APP_PROGRESS_H
#define MOTE_APP_PROGRESS_H

#include <stdbool.h>

typedef struct {
    const char *unit; /* as "frame" */
    double total, began, next_showing;
    bool shown;
} progress;

progress progress_begin(const char *unit, double total);
void progress_update(progress *self, double done);
void progress_end(progress *self);

/* A steady clock, in seconds. */
double seconds_now(void);

#endif
