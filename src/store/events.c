#include "store/events.h"

#include "base/hash.h"

const float *mote_event_state(const event_run *run, const particle_event *event, float state[STATE_VARIABLES]) {
    const float *kept =
        (const float *)((const char *)event + (run->type == EVENT_ALIVE ? sizeof(alive_event) : sizeof *event));
    for (uint32_t k = 0, bits = run->kept; bits; k++, bits >>= 1) {
        if (bits & 1) state[k] = *kept++;
    }
    return kept;
}

void mote_load_parent(worker *w, const cohort *child, const trigger *from, const event_run *run,
                      const particle_event *event) {
    const float *variables = mote_event_state(run, event, w->parent);
    for (int k = 0; k < child->store->emitter->parent_variables; k++)
        w->parent[STATE_VARIABLES + k] = variables[from->variables[k] - STATE_VARIABLES];
}

uint32_t mote_child_seed(const cohort *child, const trigger *from, const particle_event *event) {
    uint32_t seed =
        hash_join(float_bits(child->inputs[EMITTER_SEED]), (uint32_t)(from - child->store->emitter->emit.triggers));
    return hash_join(hash_join(seed, event->key), from->on == MOTE_EVENT_COLLISION ? event->serial : 0);
}

void mote_events_deliver(workshop *shop, size_t tasks) {
    for (event_log *log = shop->logs; log < shop->logs + tasks; log++) {
        for (event_run *run = log->first, *next = NULL; run; run = next) {
            cohort *source = run->source;
            next = run->next;
            run->next = NULL;
            if (!source->events) source->next_with_events = shop->with_events, shop->with_events = source;
            *(source->events ? &source->last_events->next : &source->events) = run;
            source->last_events = run;
        }
        log->first = NULL;
        shop->logs_used = MAX(shop->logs_used, tasks);
    }
}

void mote_events_clear(workshop *shop) {
    for (; shop->with_events; shop->with_events = shop->with_events->next_with_events) shop->with_events->events = NULL;
    while (shop->event_chunks.count)
        mote_slabs_return(&shop->slabs, shop->event_chunks.items[--shop->event_chunks.count]);
    while (shop->logs_used) shop->logs[--shop->logs_used] = (event_log){0};
}
