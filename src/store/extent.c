/* Measuring a box round what a cohort draws. */
#include "store/remote.h"
#include "store/run.h"
#include "store/store.h"

/* Widens a box by one that is in the emitter's own space, with a margin. */
static void add_box(scene_box *to, const cohort *c, const scene_box *own, float margin) {
    bool is_local = c->store->emitter->is_local;
    EACH_AXIS(row) {
        const float *frame = c->around->inputs + FRAME_ENTRY(row, 0);
        float low = is_local ? frame[3] : own->corners[row], high = is_local ? frame[3] : own->corners[row + 3];
        for (int k = 0; k < 3 && is_local; k++) {
            float a = frame[k] * own->corners[k], b = frame[k] * own->corners[k + 3];
            low += MIN(a, b);
            high += MAX(a, b);
        }
        to->corners[row] = MIN(low - margin, to->corners[row]);
        to->corners[row + 3] = MAX(high + margin, to->corners[row + 3]);
    }
}

static void enclose_span(worker *w, const cohort *c, const span *s, scene_box *box) {
    static const float zeros[PAGE_BLOCKS];
    const emitter *e = c->store->emitter;
    const kernels *k = w->shop->kernels;
    machine *m = &w->machine;
    const program *p = &e->extent[c->mode];
    run_program(w, p, c, s);
    stream position[3], reach = machine_output(m, p, EXTENT_REACH), none = {zeros, false};
    EACH_AXIS(axis) position[axis] = machine_output(m, p, EXTENT_POSITION + axis);
    lane_set lanes = s->alive;
    if (e->trail_samples) {
        lanes = first_lanes(s->count);
        k->expire(m, c->around->inputs + INSTANCE_CLOCK, FLT_MAX, 0, &lanes);
    }
    k->enclose(m, position, reach, &lanes, box->corners);
    if (!e->trail_samples) return;

    scene_box samples = EMPTY_BOX, widest = EMPTY_BOX;
    k->enclose(m, (stream[]){none, none, none}, reach, &lanes, widest.corners);
    for (int sample = 0; sample < e->trail_samples; sample++) {
        EACH_AXIS(axis) position[axis] = (stream){span_column(s, e->trail_column + 3 * sample + axis), true};
        k->enclose(m, position, none, &lanes, samples.corners);
    }
    if (widest.corners[3] >= 0) add_box(box, c, &samples, widest.corners[3]);
}

bool mote_store_enclose(const cohort *c, scene_box *box, bool (*is_enough)(const void *context, const scene_box *box),
                        const void *context) {
    if (c->remote) c->remote->calls->enclose(c, box);
    worker *w = mote_own_worker(c->store->shop);
    EACH_SPAN(s, c) {
        enclose_span(w, c, s, box);
        if (is_enough && is_enough(context, box)) return true;
    }
    return false;
}
