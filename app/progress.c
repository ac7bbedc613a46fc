#include "progress.h"

#include "messages.h"

#include <math.h>
#include <time.h>
#include <unistd.h>

#define FIRST_SHOWING 0.5
#define REFRESH 0.1

double seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

progress progress_begin(const char *unit, double total) {
    double now = seconds_now();
    return (progress){unit, total, now, now + FIRST_SHOWING, false};
}

void progress_update(progress *self, double done) {
    double now = seconds_now();
    if (now < self->next_showing || done <= 0) return;
    self->shown = isatty(STDERR_FILENO);
    self->next_showing = self->shown ? now + REFRESH : INFINITY;
    if (!self->shown) return;
    double left = ceil((now - self->began) * (self->total - done) / done);
    char line[80];
    snprintf(line, sizeof line, "%s %.0f of %.0f (%.0f%%), %.0f:%02.0f left", self->unit, done, self->total,
             floor(100 * done / self->total), floor(left / 60), fmod(left, 60));
    show_status(line);
}

void progress_end(progress *self) {
    if (self->shown) show_status("");
}
