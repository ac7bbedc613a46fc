#include "gpu/reports.h"

#include "base/axes.h"
#include "gpu/programs.h"
#include "sim/failure.h"
#include "sim/part.h"
#include "store/logging.h"

#include <stdlib.h>

enum {
    MOST_REPORTS_AWAITED = 8, /* beyond which one is asked for only if events need it */
    FEWEST_EVENTS_READ = 16384
};

typedef enum { READS_REPORT, READS_EVENTS, READS_COPY, READS_BOX, READS_PEEK } reading_kind;

typedef struct reading {
    reading_kind kind;
    uint32_t words;
    uint32_t *arrived; /* NULL until it has */
    gpu_cohort *of;    /* NULL once that has gone */
    uint64_t number;   /* of a report; or which copy it is */

    /* Of events. */
    unsigned told;
    double clock, origin[3];
} reading;

static void ask(device *dev, reading wanted, gpu_buffer from) {
    if (dev->has_failed) return;
    if (!array_push(dev->allocator, &dev->readings, wanted)) {
        mote_gpu_fail(dev, MOTE_ERROR_MEMORY, "out of memory, so the GPU's particles are lost");
        return;
    }
    mote_gpu_barrier(dev);
    mote_gpu_add_pass(dev, (mote_gpu_pass){MOTE_GPU_READ, .size = wanted.words * 4, .buffers = {from.name}});
    dev->link.stats.read_back += (uint64_t)wanted.words * 4;
}

static void ask_for_counters(device *dev, reading_kind kind, gpu_cohort *of, uint64_t number) {
    ask(dev, (reading){kind, dev->counter_words, .of = of, .number = number}, dev->counter_buffer);
}

/* How many there are is not known yet, so it asks for as many as there may well be. */
static bool ask_for_events(gpu_cohort *g) {
    const cohort *c = g->cohort;
    if (!g->event_room || !told_events(c)) return false;
    uint32_t found[2] = {MAX(4 * MIN(g->peak_events, INT32_MAX / 4), FEWEST_EVENTS_READ)};
    if (waits_always(g->dev)) mote_gpu_peek(g->dev, g->counters + COHORT_EVENTS, found);
    if (!found[0]) return false;
    reading wanted = {READS_EVENTS,    MIN(found[0], g->event_room) * event_width(c->store), NULL, g, 0, told_events(c),
                      c->around->clock};
    memcpy(wanted.origin, c->store->shop->origin, sizeof wanted.origin);
    ask(g->dev, wanted, g->events);
    return true;
}

void mote_gpu_ask_for_report(device *dev, bool ends_part) {
    const mote_world *world = dev->world;
    bool has_events = false;
    for (size_t i = 0; ends_part && i < world->active.count; i++) {
        const instance *owner = world->active.items[i];
        const mote_effect *effect = owner->troupe->effect;
        for (int k = 0; !owner->why_on_cpu && k < effect->info.emitter_count; k++) {
            gpu_cohort *g = gpu_side(&owner->emitters[effect->step_order[k]].particles);
            has_events |= ask_for_events(g);
            g->event_room = g->most_births = g->most_stepped = 0;
        }
    }
    if (!has_events && (!dev->has_news || (ends_part && dev->readings.count >= MOST_REPORTS_AWAITED))) return;
    dev->has_news = false;
    ask_for_counters(dev, READS_REPORT, NULL, dev->reports++);
}

void mote_gpu_ask_for_copy(gpu_cohort *g, int which, gpu_buffer from, uint32_t words) {
    g->copies[which].is_awaited = true;
    ask(g->dev, (reading){READS_COPY, words, .of = g, .number = (uint64_t)which}, from);
}

void mote_gpu_ask_for_box(gpu_cohort *g) {
    ask_for_counters(g->dev, READS_BOX, g, 0);
}

/* A peak fades, so that the room for it is given up in time. */
static void note_peak(uint32_t *peak, uint32_t latest) {
    *peak = MAX(*peak - *peak / 256, MIN(latest, LARGEST_SUM));
}

/* Once for each kind. */
static void warn_of_losses(gpu_cohort *g, uint32_t lost) {
    mote_world *world = g->dev->world;
    if (lost & ~g->lost & LOST_EVENTS)
        mote_world_warn(world,
                        "a step had more events than the GPU had room for; the rest had no children, and are not told");
    if (lost & ~g->lost & LOST_BIRTHS)
        mote_world_warn(world, "a step had more births than the GPU had room for; the rest are counted as dropped");
    g->lost |= lost;
}

static void hear_cohort(gpu_cohort *g, const reading *report) {
    mote_world *world = g->dev->world;
    const uint32_t *own = report->arrived + g->counters;
    uint32_t born = own[COHORT_BORN] - g->born, dropped = own[COHORT_DROPPED] - g->dropped;
    g->born += born, g->owner->born += born, world->saved.born += born;
    g->dropped += dropped, g->owner->dropped += dropped, world->saved.dropped += dropped;
    g->awaits_report = g->awaits_report && report->number < g->last_report;
    note_peak(&g->peak_births, own[COHORT_ASKED]);
    note_peak(&g->peak_entries, own[COHORT_LISTED]);
    note_peak(&g->peak_events, own[COHORT_EVENTS]);
    g->has_no_mortals = g->is_stopped && g->first_stopped_report <= report->number && !own[COHORT_MORTALS];
    warn_of_losses(g, own[COHORT_LOST]);
    EACH_SEGMENT(s, g) {
        if (s->first_report <= report->number) mote_gpu_hear_segment(g, s, report->arrived + s->counters);
    }
    mote_gpu_recount(g, false);
}

/* As the CPU tells them: type by type, and then in the order of the particles' births. */
static int compare_events(const void *first, const void *second) {
    static const int turns[] = {[MOTE_EVENT_BIRTH] = 0, [MOTE_EVENT_COLLISION] = 1, [MOTE_EVENT_DEATH] = 2};
    const uint32_t *a = first, *b = second;
    if (a[EVENT_KIND] != b[EVENT_KIND]) return turns[a[EVENT_KIND]] - turns[b[EVENT_KIND]];
    int32_t apart =
        (int32_t)(a[EVENT_ID] != b[EVENT_ID] ? a[EVENT_ID] - b[EVENT_ID] : a[EVENT_SERIAL] - b[EVENT_SERIAL]);
    return (apart > 0) - (apart < 0);
}

static void tell_event(mote_world *world, const reading *events, const uint32_t *words) {
    const gpu_cohort *g = events->of;
    float state[STATE_VARIABLES] = {0};
    for (int k = 0; k < STATE_VARIABLES; k++) {
        if (TOLD_NUMBERS >> k & 1) state[k] = bits_float(words[place_in_event(g->cohort->store, k)]);
    }
    EACH_AXIS(axis) state[axis] = (float)(state[axis] + (events->origin[axis] - world->shop.origin[axis]));
    double time = moment_near((job_moment){words[EVENT_TIME], words[EVENT_TIME + 1]}, events->clock);
    mote_tell_event(world, g->owner, words[EVENT_KIND], emitter_in(g)->index, time, words[EVENT_ID], state);
}

static void tell_events(mote_world *world, const reading *events, const reading *report) {
    uint32_t width = event_width(events->of->cohort->store),
             logged = report->arrived[events->of->counters + COHORT_EVENTS];
    uint32_t count = MIN(logged, events->words / width), kept = 0, *words = events->arrived;
    if (count < logged) world->has_lost_events = true;
    for (size_t i = 0; i < count; i++) {
        if (words[i * width + EVENT_KIND] & events->told)
            memmove(words + (size_t)kept++ * width, words + i * width, (size_t)width * 4);
    }
    qsort(words, kept, (size_t)width * 4, compare_events);
    for (size_t i = 0, room = (size_t)mote_room_to_tell(world, (int)kept); i < room; i++)
        tell_event(world, events, words + i * width);
}

static void take_box(gpu_cohort *g, const uint32_t *keys) {
    g->box = EMPTY_BOX;
    for (int k = 0; k < 6 && keys[0]; k++) {
        float reach = bits_float(keys[k] ^ (keys[k] >> 31 ? 0x80000000U : UINT32_MAX));
        g->box.corners[k] = k < 3 ? -reach : reach;
    }
}

/* The events of a part wait for its report, which has their numbers. */
static void take_in(device *dev, reading *first, reading *last) {
    gpu_cohort *g = last->of;
    if (last->kind == READS_BOX && g) take_box(g, last->arrived + g->counters + COHORT_BOX);
    if (last->kind == READS_COPY && g) {
        late_copy *copy = &g->copies[last->number];
        mote_free(dev->allocator, copy->words);
        *copy = (late_copy){last->arrived, last->words};
        last->arrived = NULL;
    }
    if (last->kind != READS_REPORT) return;
    for (const reading *each = first; each < last; each++) {
        if (each->kind == READS_EVENTS && each->of) tell_events(dev->world, each, last);
    }
    for (size_t i = 0; i < dev->cohorts.count; i++) {
        if (dev->cohorts.items[i]->first_report <= last->number) hear_cohort(dev->cohorts.items[i], last);
    }
}

static bool receive(device *dev, reading *wanted, bool waits) {
    if (wanted->arrived || dev->has_failed) return !dev->has_failed;
    uint32_t *words = mote_allocate(dev->allocator, (size_t)wanted->words * 4);
    if (!words && waits) mote_gpu_fail(dev, MOTE_ERROR_MEMORY, "out of memory, so the GPU's particles are lost");
    if (!words) return false;
    mote_gpu_arrival arrival = dev->back.collect(dev->back.user, words, (size_t)wanted->words * 4, waits);
    if (arrival == MOTE_GPU_LOST)
        mote_gpu_fail(dev, MOTE_ERROR_UNSUPPORTED, "the GPU was lost, and its particles with it");
    if (arrival == MOTE_GPU_ARRIVED) {
        wanted->arrived = words;
    } else {
        mote_free(dev->allocator, words);
    }
    return arrival == MOTE_GPU_ARRIVED;
}

static void drop_first(device *dev, size_t count) {
    if (!count) return;
    for (size_t i = 0; i < count; i++) mote_free(dev->allocator, dev->readings.items[i].arrived);
    dev->readings.count -= count;
    memmove(dev->readings.items, dev->readings.items + count, dev->readings.count * sizeof(reading));
}

bool mote_gpu_collect(device *dev, bool waits) {
    mote_gpu_run(dev);
    waits = waits && dev->back.can_wait && dev->readings.count;
    dev->link.stats.waits += waits;
    size_t done = 0;
    bool has_events = false;
    for (size_t i = 0; i < dev->readings.count && receive(dev, &dev->readings.items[i], waits); i++) {
        reading *each = &dev->readings.items[i];
        has_events = each->kind == READS_EVENTS || (has_events && each->kind != READS_REPORT);
        if (has_events) continue;
        take_in(dev, dev->readings.items + done, each);
        done = i + 1;
    }
    drop_first(dev, done);
    return !dev->readings.count;
}

void mote_gpu_peek(device *dev, uint32_t address, uint32_t found[2]) {
    ask(dev, (reading){READS_PEEK, address + 2}, dev->counter_buffer);
    mote_gpu_run(dev);
    dev->link.stats.waits++;
    for (size_t i = 0; i < dev->readings.count; i++) receive(dev, &dev->readings.items[i], true);
    for (uint32_t k = 0; k < 2; k++)
        found[k] = dev->has_failed ? 0 : dev->readings.items[dev->readings.count - 1].arrived[address + k];
}

void mote_gpu_forget_readings(device *dev, const gpu_cohort *g) {
    for (size_t i = 0; i < dev->readings.count; i++) {
        if (dev->readings.items[i].of == g) dev->readings.items[i].of = NULL;
    }
    if (g) return;
    drop_first(dev, dev->readings.count);
    array_free(dev->allocator, &dev->readings);
}
