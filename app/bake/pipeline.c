#include "bake/pipeline.h"

#include "messages.h"
#include "progress.h"

#include <pthread.h>
#include <stdlib.h>

enum { MAX_WORKERS = 16 };

typedef struct {
    encoder *encoder;
    struct slot {
        bitmap picture;
        bool full;
    } slots[MAX_WORKERS + 1]; /* frame n is in slot n modulo their count */
    int slot_count;

    pthread_mutex_t lock; /* guards what follows, and each slot's `full` */
    pthread_cond_t changed;
    int drawn, taken, end; /* frame numbers: the next to draw, the next to encode, and one past the last */
    bool failed;
} pipeline;

static void *encode_frames(void *user) {
    pipeline *self = user;
    pthread_mutex_lock(&self->lock);
    while (!self->failed && self->taken < self->end) {
        if (self->taken == self->drawn) {
            pthread_cond_wait(&self->changed, &self->lock);
            continue;
        }
        int frame = self->taken++;
        struct slot *slot = &self->slots[frame % self->slot_count];
        pthread_mutex_unlock(&self->lock);
        bool added = self->encoder->add(self->encoder, frame, &slot->picture);
        pthread_mutex_lock(&self->lock);
        slot->full = false;
        self->failed |= !added;
        pthread_cond_broadcast(&self->changed);
    }
    pthread_mutex_unlock(&self->lock);
    return NULL;
}

static bool wait_for_room(pipeline *self, const struct slot *slot) {
    pthread_mutex_lock(&self->lock);
    while (slot->full && !self->failed) pthread_cond_wait(&self->changed, &self->lock);
    bool going = !self->failed;
    pthread_mutex_unlock(&self->lock);
    return going;
}

static void hand_over(pipeline *self, struct slot *slot, bool drawn) {
    pthread_mutex_lock(&self->lock);
    slot->full = true;
    self->drawn++;
    self->failed |= !drawn;
    pthread_cond_broadcast(&self->changed);
    pthread_mutex_unlock(&self->lock);
}

static void draw_frames(pipeline *self, film *frames) {
    const clip *wanted = frames->clip;
    bool ready = film_advance(frames, wanted->first); /* not counted in the time remaining */
    progress meter = progress_begin("frame", wanted->end - wanted->first);
    for (int frame = wanted->first; frame < wanted->end; frame++) {
        struct slot *slot = &self->slots[frame % self->slot_count];
        if (!wait_for_room(self, slot)) break;
        hand_over(self, slot, ready && film_advance(frames, frame) && film_draw(frames, &slot->picture));
        progress_update(&meter, frame - wanted->first);
    }
    progress_end(&meter);
}

bool encode_film(film *frames, encoder *encoding) {
    const clip *wanted = frames->clip;
    int workers = encoding->concurrent ? wanted->stage->jobs.threads : 1;
    if (workers > wanted->end - wanted->first) workers = wanted->end - wanted->first;
    if (workers > MAX_WORKERS) workers = MAX_WORKERS;
    if (workers < 1) workers = 1;
    pipeline self = {.encoder = encoding,
                     .slot_count = workers + 1,
                     .lock = PTHREAD_MUTEX_INITIALIZER,
                     .changed = PTHREAD_COND_INITIALIZER,
                     .drawn = wanted->first,
                     .taken = wanted->first,
                     .end = wanted->end};
    pthread_t threads[MAX_WORKERS];
    int started = 0;
    while (started < workers && pthread_create(&threads[started], NULL, encode_frames, &self) == 0) started++;
    if (!started) return complain("cannot start a thread to encode on");

    draw_frames(&self, frames);
    while (started > 0) pthread_join(threads[--started], NULL);
    for (int i = 0; i < self.slot_count; i++) free_bitmap(&self.slots[i].picture);
    return !self.failed && (!encoding->finish || encoding->finish(encoding));
}
