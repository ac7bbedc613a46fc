#include "gpu/births.h"

#include "gpu/lists.h"
#include "gpu/programs.h"
#include "gpu/reports.h"
#include "gpu/shaders.h"
#include "sim/settings.h"

enum {
    /* A part has room for this many children, or for all that it could have, if that is fewer. */
    FEWEST_CHILDREN = 1 << 16,
    MOST_AT_ONE_STROKE = 1 << 22, /* or up to this many, if one event of every parent would make them */

    MOST_ASKED = LARGEST_SUM / 2, /* of an emitter's own births, and of its children */
    MOST_EXACT_BIRTHS = 256       /* of a rate that is changing, which are each given their moment by the CPU */
};

static void put_run(device *dev, const birth_run *run, uint64_t first, double now) {
    bool is_split = run->slope != 0 && run->count <= MOST_EXACT_BIRTHS, slopes = run->slope != 0 && !is_split;
    for (uint32_t k = 0; k < (is_split ? run->count : 1); k++) {
        double start = slopes ? run->start : moment_of_birth(run, k, now);
        run_job job = {(uint32_t)first + k, run->spacing == 0 ? (float)run->count : 0, moment_from(start),
                       moment_from(MIN(run->spacing, 1)), (float)(start - run->cycle_start)};
        if (slopes) job.lead = (float)run->lead, job.rate = (float)run->rate, job.slope = (float)run->slope;
        PUT(dev, job);
    }
}

void mote_gpu_put_runs(const gpu_cohort *g, const asked_of_gpu *asked, births_job *job) {
    device *dev = g->dev;
    const mote_world *world = dev->world;
    job->runs = (uint32_t)dev->jobs.count;
    uint64_t first = 0;
    for (size_t i = 0; i < world->asked.count && first < MOST_ASKED; first += world->asked.items[i++].run.count)
        put_run(dev, &world->asked.items[i].run, first, g->cohort->around->clock);
    job->run_count = ((uint32_t)dev->jobs.count - job->runs) / RUN_WORDS;
    job->own = (uint32_t)asked->own;
}

static gpu_cohort *parent_of(const gpu_cohort *g, const trigger *from) {
    return gpu_side(&g->owner->emitters[from->parent].particles);
}

/* The most births that one event can ask for. */
static double most_of_event(const gpu_cohort *g, const trigger *from) {
    if (from->on != EVENT_ALIVE)
        return floor(clamp(from->count.varying ? from->count.most : from->count.constant, 0, MAX_COUNT));
    const program *p = &emitter_in(parent_of(g, from))->exact_update;
    operand rate = p->outputs[ALIVE_RATES + from->listener];
    double most = rate.bank == BANK_CONSTANT ? p->constants[(size_t)rate.index * BLOCK] : MAX_COUNT;
    return floor(clamp(most, 0, MAX_COUNT) * g->cohort->around->inputs[INSTANCE_DT]) + 1;
}

/* How many entries and births there is to be room for, when the CPU cannot wait to hear. */
static void guess_children(const gpu_cohort *g, uint32_t found[2]) {
    const emission *emit = &emitter_in(g)->emit;
    double worst[2] = {0}, generous[2] = {0};
    for (const trigger *from = emit->triggers; from < emit->triggers + emit->trigger_count; from++) {
        const gpu_cohort *parent = parent_of(g, from);
        double parents = !parent->event_room            ? 0
                         : from->on == MOTE_EVENT_BIRTH ? parent->most_births
                                                        : parent->most_stepped;
        double events = parents * (from->on == MOTE_EVENT_COLLISION ? MAX_CONTACTS : 1), each = most_of_event(g, from);
        double usual = each <= FEWEST_CHILDREN ? each : 1; /* one that has no bound tells nothing */
        worst[0] += events * (from->on == EVENT_ALIVE ? each : each > 0), worst[1] += events * each;
        generous[0] += parents * (from->on == EVENT_ALIVE ? usual : 1), generous[1] += parents * usual;
    }
    const double peaks[2] = {g->peak_entries, g->peak_births};
    for (int k = 0; k < 2; k++) {
        double room = MAX(clamp(generous[k], FEWEST_CHILDREN, MOST_AT_ONE_STROKE), 4 * peaks[k]);
        found[k] = (uint32_t)MIN(MIN(worst[k], room), MOST_ASKED);
    }
}

static uint32_t put_picks(device *dev, const program *init, const store *parent, const trigger *from) {
    uint32_t first = (uint32_t)dev->jobs.count;
    for (int k = -3; k < init->lane_count; k++) {
        if (k >= 0 && init->lanes[k] % SOURCES != FROM_PARENT) continue;
        int number = k < 0 ? SLOT_POSITION + 3 + k : init->lanes[k] / SOURCES;
        put_word(dev, (uint32_t)number), put_word(dev, place_in_parent(parent, from, number));
    }
    return first;
}

static void answer_events(const gpu_cohort *g, const emitter_state *state, const asked_of_gpu *asked, int index,
                          uint32_t scope) {
    device *dev = g->dev;
    const cohort *c = g->cohort;
    const emitter *e = emitter_in(g);
    const trigger *from = &e->emit.triggers[index];
    const gpu_cohort *parent = parent_of(g, from);
    if (!parent->event_room) return;
    double now = c->around->clock;
    births_job list = asked->list;
    if (from->count.varying) list.uniforms = mote_gpu_put_count(dev, from, c);
    answer_job answer = {
        (uint32_t)index,
        from->on + (from->on == EVENT_ALIVE ? (uint32_t)from->listener * KIND_LISTENER : 0),
        parent->counters,
        event_width(parent->cohort->store),
        hash_join(float_bits(c->inputs[EMITTER_SEED]), (uint32_t)index),
        (uint32_t)clamp(from->count.constant, 0, MAX_COUNT),
        put_picks(dev, &e->init, parent->cohort->store, from),
        (float)(now - state->plan.origin),
        (float)(now - cycle_start(state, now)),
        e->emit.loop && is_finite(state->plan.duration) ? (float)state->plan.duration : 0,
    };
    task_job task = {.threads = parent->event_room, .job = PUT(dev, list), .scope = scope};
    PUT(dev, answer);
    uint32_t shader = mote_gpu_shader(dev, c->store, (shader_choice){SHADER_ANSWER, index});
    mote_gpu_dispatch(dev, &(dispatch){shader, task, .pages = parent->events, .work = asked->work});
}

static void answer_all(const gpu_cohort *g, const emitter_state *state, const asked_of_gpu *asked) {
    uint32_t scope = mote_gpu_put_scope(g);
    for (int i = 0; i < emitter_in(g)->emit.trigger_count; i++) answer_events(g, state, asked, i, scope);
    mote_gpu_barrier(g->dev);
}

/* Waits for the exact numbers. It lists the births with no room, so that the GPU counts each one as left out. */
static void count_children(const gpu_cohort *g, const emitter_state *state, uint32_t found[2]) {
    answer_all(g, state, &(asked_of_gpu){0});
    mote_gpu_peek(g->dev, g->counters + COHORT_LISTED, found);
    if (found[0]) mote_gpu_clear_counters(g->dev, g->counters + COHORT_LISTED, 2);
}

static void list_in_order(const gpu_cohort *g, const emitter_state *state, asked_of_gpu *asked, uint64_t entries) {
    device *dev = g->dev;
    births_job *list = &asked->list;
    const program *init = &emitter_in(g)->init;
    list->entry_width = ENTRY_STATE + place_in_entry(init, init->lane_count);
    uint32_t words_of_each = list->entry_width + 2 * BIRTH_KEY_WORDS + 2;
    uint32_t room = (uint32_t)MIN(MAX(entries, 2), dev->largest / words_of_each);
    asked->work = mote_gpu_take(dev, (uint64_t)room * words_of_each);
    if (!asked->work.name) return;
    list->list_room = room;
    list->keys = room * list->entry_width;
    list->sums = list->keys + 2 * room * BIRTH_KEY_WORDS;
    list->total = list->sums + mote_gpu_scan_words(room) - 1;
    if (asked->own) {
        births_job own = *list;
        mote_gpu_put_runs(g, asked, &own);
        task_job task = {.threads = own.own, .job = PUT(dev, own), .scope = mote_gpu_put_scope(g)};
        mote_gpu_dispatch(dev, &(dispatch){dev->chores[CHORE_LIST_OWN], task, .work = asked->work});
    }
    answer_all(g, state, asked);
    list->keys = mote_gpu_sort(dev, asked->work, list->keys, room, BIRTH_KEY_WORDS, g->counters + COHORT_LISTED);
    scan_job scan = {SCANS_BIRTHS,  list->keys,       list->sums, room, g->counters + COHORT_LISTED,
                     list->entries, list->entry_width};
    for (int level = 0; mote_gpu_scan_level(dev, scan, level, (gpu_buffer){0}, asked->work); level++)
        mote_gpu_barrier(dev);
}

asked_of_gpu mote_gpu_list_births(gpu_cohort *g, emitter_state *state) {
    mote_world *world = g->dev->world;
    uint64_t all_own = 0;
    for (size_t i = 0; i < world->asked.count; i++) all_own += world->asked.items[i].run.count;
    asked_of_gpu asked = {MIN(all_own, MOST_ASKED)};
    asked.list.skipped = (uint32_t)(all_own - asked.own);
    asked.list.next_id = (uint32_t)state->plan.births;
    asked.list.knows_next_id = !emitter_in(g)->emit.trigger_count;
    state->plan.births += all_own;
    g->owner->dropped += all_own - asked.own, world->saved.dropped += all_own - asked.own;

    uint32_t children[2] = {0};
    if (emitter_in(g)->emit.trigger_count && !state->is_off) guess_children(g, children);
    if (children[0] && waits_always(g->dev)) count_children(g, state, children);
    if (children[0]) list_in_order(g, state, &asked, children[0] + asked.own);
    uint32_t most = asked.list.list_room ? MIN(children[1], MOST_ASKED) : 0;
    asked.most = (uint32_t)asked.own + most;
    asked.likely = (uint32_t)asked.own + (waits_always(g->dev) ? most : MIN(most, g->peak_births));
    return asked;
}
