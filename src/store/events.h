/* What has happened to particles in this part of a step, for their children and for the host. */
#ifndef MOTE_STORE_EVENTS_H
#define MOTE_STORE_EVENTS_H

#include "base/numbers.h"
#include "store/workshop.h"

/* A bit for each number of a particle's state that the host is told. */
enum {
    TOLD_NUMBERS = 7U << SLOT_POSITION | 7U << SLOT_VELOCITY | 1U << SLOT_SIZE | 7U << SLOT_COLOR | 7U << STATE_NORMAL
};

/* The numbers that its run keeps of the particle's state follow it in memory. */
typedef struct {
    double time;
    uint32_t id, key;
    uint32_t serial; /* how many collisions, or births for this listener, came before */
    uint32_t births; /* for "alive"; for the others 1, or 0 if it is to have no children */
} particle_event;

/* An "alive" event stands for births from its time on, while the parent goes on. */
typedef struct {
    particle_event event;
    double spacing;
    float travel[3]; /* the parent's velocity */
} alive_event;

/* Events of one type, from one span. They follow it in memory, `stride` bytes apart. */
typedef struct event_run {
    struct event_run *next;
    cohort *source;
    unsigned type;
    int listener;
    int count, stride;
    uint32_t kept; /* a bit for each number of the state; any variables come after those */
} event_run;

static inline particle_event *event_at(const event_run *run, int index) {
    return (particle_event *)((char *)(run + 1) + (size_t)index * (size_t)run->stride);
}

/* A cohort's events of each type come in the order of its particles' births. */
#define EACH_EVENT_RUN(run, of) for (const event_run *run = (of)->events; run; (run) = (run)->next)

/* Unpacks the state of an event's particle. Numbers that were not kept are left as they are. Returns its variables. */
const float *mote_event_state(const event_run *run, const particle_event *event, float state[STATE_VARIABLES]);

/* Puts what a child can read of its parent where the worker's programs look for it. */
void mote_load_parent(worker *w, const cohort *child, const trigger *from, const event_run *run,
                      const particle_event *event);

/* With its index among the event's births, this gives a child the key to its random numbers. */
uint32_t mote_child_seed(const cohort *child, const trigger *from, const particle_event *event);

/* What the children of one parent have in common: their ribbon, and the parent that they follow. */
static inline uint32_t strip_of_child(const cohort *child, const trigger *from, uint32_t parent_id) {
    return parent_id + (uint32_t)(from - child->store->emitter->emit.triggers + 1) * 0x9e3779b9U;
}

/* Hands each cohort the events that the tasks of some shared work have logged. */
void mote_events_deliver(workshop *shop, size_t tasks);

/* Ends the part: forgets every event. */
void mote_events_clear(workshop *shop);

#endif
