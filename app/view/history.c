#include "history.h"

#include <math.h>
#include <stdlib.h>

#define FIRST_SPACING 0.25 /* seconds */
#define MOST_BYTES ((size_t)256 << 20)

static size_t bytes_held(const history *self) {
    size_t bytes = 0;
    for (int i = 0; i < self->count; i++) bytes += self->points[i].size;
    return bytes;
}

/* Keeps every second one. */
static void thin(history *self) {
    for (int i = 0; i < self->count; i++) {
        if (i % 2) {
            self->points[i / 2] = self->points[i];
        } else {
            free(self->points[i].snapshot);
        }
    }
    self->count /= 2;
    self->thinnings++;
}

void history_record(history *self, const player *playing) {
    double latest = self->count ? self->points[self->count - 1].time : 0;
    if (playing->time < latest + ldexp(FIRST_SPACING, self->thinnings)) return;
    size_t size = mote_world_snapshot(playing->world, NULL, 0);
    if (self->count == MOST_CHECKPOINTS || bytes_held(self) + size > MOST_BYTES) {
        thin(self);
        return;
    }
    void *snapshot = malloc(size);
    if (!snapshot) return;
    mote_world_snapshot(playing->world, snapshot, size);
    self->points[self->count++] =
        (checkpoint){playing->time, playing->performances[0], playing->performance_count, snapshot, size};
}

const checkpoint *history_find(const history *self, double time) {
    int count = self->count;
    while (count && self->points[count - 1].time > time) count--;
    return count ? &self->points[count - 1] : NULL;
}

bool history_restore(const checkpoint *point, player *playing) {
    mote_effect *effect = playing->stage->source.effect;
    if (mote_world_restore(playing->world, point->snapshot, point->size, &effect, 1) != MOTE_OK) return false;
    playing->time = point->time;
    playing->performances[0] = point->performance;
    playing->performance_count = point->performance_count;
    return true;
}

void history_forget_after(history *self, double time) {
    while (self->count && self->points[self->count - 1].time > time) free(self->points[--self->count].snapshot);
    if (!self->count) self->thinnings = 0;
}
