#include "preview/history.h"

#include "base/error.h"

#define FIRST_SPACING 0.25 /* seconds */

static void forget(const mote_history *self, mote_checkpoint *point) {
    mote_free(self->allocator, point->takes);
    *point = (mote_checkpoint){0};
}

static size_t bytes_held(const mote_history *self) {
    size_t bytes = self->bookmark.size;
    for (int i = 0; i < self->count; i++) bytes += self->points[i].size;
    return bytes;
}

/* Keeps every second point. */
static void thin(mote_history *self) {
    for (int i = 0; i < self->count; i++) {
        if (i % 2) {
            self->points[i / 2] = self->points[i];
        } else {
            forget(self, &self->points[i]);
        }
    }
    self->count /= 2;
    self->thinnings++;
}

/* 0 if the world can give no snapshot. */
static size_t checkpoint_size(const mote_timeline *timeline) {
    size_t snapshot = mote_world_snapshot(timeline->world, NULL, 0);
    return snapshot ? timeline->takes.count * sizeof(mote_take) + snapshot : 0;
}

static bool save(const mote_history *self, const mote_timeline *timeline, size_t size, mote_checkpoint *point) {
    mote_take *takes =
        size && bytes_held(self) + size <= self->most_bytes ? mote_allocate(self->allocator, size) : NULL;
    if (!takes) return false;
    size_t count = timeline->takes.count;
    memcpy(takes, timeline->takes.items, count * sizeof *takes);
    mote_world_snapshot(timeline->world, takes + count, size - count * sizeof *takes);
    *point = (mote_checkpoint){timeline->time, timeline->repeats, count, size, takes};
    return true;
}

void mote_history_record(mote_history *self, const mote_timeline *timeline) {
    double due = FIRST_SPACING;
    for (int i = 0; i < self->thinnings; i++) due *= 2;
    if (self->count) due += self->points[self->count - 1].time;
    if (!self->most_bytes || timeline->time < due) return;
    if (self->count < MOST_CHECKPOINTS && save(self, timeline, checkpoint_size(timeline), &self->points[self->count])) {
        self->count++;
    } else {
        thin(self);
    }
}

void mote_history_bookmark(mote_history *self, const mote_timeline *timeline) {
    if (!self->most_bytes || (self->bookmark.takes && self->bookmark.time == timeline->time)) return;
    forget(self, &self->bookmark);
    size_t size = checkpoint_size(timeline);
    while (self->count && size <= self->most_bytes && bytes_held(self) + size > self->most_bytes) thin(self);
    save(self, timeline, size, &self->bookmark);
}

const mote_checkpoint *mote_history_find(const mote_history *self, double time) {
    int count = self->count;
    while (count && self->points[count - 1].time > time) count--;
    const mote_checkpoint *point = count ? &self->points[count - 1] : NULL, *bookmark = &self->bookmark;
    return bookmark->takes && bookmark->time <= time && (!point || bookmark->time > point->time) ? bookmark : point;
}

mote_status mote_history_restore(const mote_checkpoint *point, mote_timeline *timeline, mote_error *error) {
    mote_effect *effects[] = {timeline->effect, timeline->repeated};
    size_t take_bytes = point->take_count * sizeof(mote_take);
    if (mote_world_restore(timeline->world, point->takes + point->take_count, point->size - take_bytes, effects,
                           timeline->repeated ? 2 : 1) != MOTE_OK) {
        return mote_timeline_fail(timeline, error);
    }
    memcpy(timeline->takes.items, point->takes, take_bytes); /* they came from there, and the array never shrinks */
    timeline->takes.count = point->take_count;
    timeline->time = point->time;
    timeline->repeats = point->repeats;
    return MOTE_OK;
}

void mote_history_forget_from(mote_history *self, double time) {
    while (self->count && self->points[self->count - 1].time >= time) forget(self, &self->points[--self->count]);
    if (self->bookmark.time >= time) forget(self, &self->bookmark);
    if (!self->count) self->thinnings = 0;
}
