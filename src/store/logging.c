/* Events are first noted, with the lanes that they happened in. One run of the emitter's `state` program then gives
 * all of them their particles' states. */
#include "store/logging.h"

#include "base/hash.h"
#include "store/run.h"

enum { CHUNK_BYTES = 16384 };

/* Until its state is filled in, an event's lane is kept where its id will be. */
static void note_event(event_run *run, int lane, double time, uint32_t serial, uint32_t births) {
    const surroundings *around = run->source->around;
    *event_at(run, run->count++) =
        (particle_event){clamp(time, MAX(around->start, 0), around->clock), (uint32_t)lane, 0, serial, births};
}

/* The host's allocator need not be safe for threads. This is rare and brief, so spinning will do. */
static char *take_chunk(workshop *shop, size_t size) {
    while (atomic_swap(&shop->memory_lock, 1)) {
    }
    char *chunk = shop_reserve(shop, &shop->event_chunks, shop->event_chunks.count + 1)
                      ? mote_slabs_take(&shop->slabs, size)
                      : NULL;
    if (chunk) shop->event_chunks.items[shop->event_chunks.count++] = chunk;
    atomic_swap(&shop->memory_lock, 0);
    return chunk;
}

/* An empty run with room for `count` events; NULL if that is 0, or memory has run out. */
static event_run *start_run(worker *w, cohort *c, unsigned type, int count) {
    const store *st = c->store;
    event_log *log = w->log;
    if (!count) return NULL;
    bool is_inherited = st->emitter->listened & type;
    uint32_t kept = (is_inherited ? st->inherited : 0) | (told_events(c) & type ? TOLD_NUMBERS : 0);
    int numbers = count_bits(kept) + (st->passes_variables ? st->emitter->variable_slots : 0);
    size_t stride =
        (type == EVENT_ALIVE ? sizeof(alive_event) : sizeof(particle_event)) + (size_t)(numbers + 1) / 2 * 8;
    size_t size = sizeof(event_run) + (size_t)count * stride;
    if (size > log->room) {
        size_t room = size > CHUNK_BYTES / 4 ? size : CHUNK_BYTES;
        char *chunk = take_chunk(w->shop, room);
        if (!chunk) return NULL;
        log->free = chunk, log->room = room;
    }
    event_run *run = (event_run *)log->free;
    log->free += size, log->room -= size;
    *run = (event_run){.source = c, .type = type, .stride = (int)stride, .kept = kept};
    *(log->first ? &log->last->next : &log->first) = run;
    return log->last = run;
}

/* Sets a vector of the state from one in the emitter's own space. */
static void to_scene(const cohort *c, const float own[3], bool is_point, float scene[3]) {
    EACH_AXIS(row) {
        const float *frame = c->around->inputs + FRAME_ENTRY(row, 0);
        scene[row] = !c->store->emitter->is_local
                         ? own[row]
                         : frame[0] * own[0] + frame[1] * own[1] + frame[2] * own[2] + (is_point ? frame[3] : 0);
    }
}

/* A state is read at the part's end, or at the particle's death. This takes it `back` seconds, to the event's moment.
 */
static void rewind_state(const cohort *c, double time, float back, float travel[3], float state[STATE_VARIABLES]) {
    const surroundings *around = c->around;
    float growth = state[STATE_SPIN_ACCELERATION];
    state[STATE_AGE] -= back;
    state[SLOT_ANGLE] -= (state[SLOT_SPIN] - growth * back / 2) * back;
    state[SLOT_SPIN] -= growth * back;
    EACH_AXIS(axis) {
        state[SLOT_ROTATION + axis] -= state[SLOT_TUMBLE + axis] * back;
        state[SLOT_POSITION + axis] -= travel[axis] * back;
        if (!c->store->emitter->is_local) continue;
        float carried = around->inputs[INSTANCE_VELOCITY + axis];
        state[SLOT_POSITION + axis] -= carried * (float)(around->clock - time);
        state[STATE_NORMAL + axis] /= around->inputs[INSTANCE_SCALE];
        travel[axis] += carried;
    }
}

/* The `state` program has just run. `impact` is for a collision. */
static void fill_event(const machine *m, const span *s, const event_run *run, particle_event *event,
                       const contact *impact) {
    const cohort *c = run->source;
    const emitter *e = c->store->emitter;
    const program *p = &e->state[run->type == MOTE_EVENT_DEATH ? c->mode : STEPPED];
    int lane = (int)event->id;
    event->id = float_bits(span_column(s, e->id_column)[lane]);
    event->key = e->key_column == NO_COLUMN ? hash_mix(hash_mix(event->id) ^ float_bits(c->inputs[EMITTER_SEED]))
                                            : float_bits(span_column(s, e->key_column)[lane]);
    float state[STATE_VARIABLES], still[3] = {0};
    for (int k = 0; k < STATE_VARIABLES; k++) state[k] = stream_at(machine_output(m, p, k), (size_t)lane);
    if (impact) {
        to_scene(c, impact->position, true, state + SLOT_POSITION);
        to_scene(c, impact->velocity, false, state + SLOT_VELOCITY);
        to_scene(c, impact->normal, false, state + STATE_NORMAL);
    }
    alive_event *alive = run->type == EVENT_ALIVE ? (alive_event *)event : NULL;
    float age = impact ? impact->age : (float)MAX(event->time - birth_moment(s, lane), 0);
    rewind_state(c, event->time, run->type == MOTE_EVENT_DEATH ? 0 : state[STATE_AGE] - age,
                 alive ? alive->travel : still, state);

    /* A particle that has just overflowed is not discarded until after its events. */
    float *kept = alive ? (float *)(alive + 1) : (float *)(event + 1);
    for (uint32_t k = 0, bits = run->kept; bits; k++, bits >>= 1) {
        if (bits & 1) *kept++ = k == SLOT_LIFE || is_finite(state[k]) ? state[k] : 0;
    }
    for (int k = 0; c->store->passes_variables && k < e->variable_slots; k++)
        *kept++ = stream_at(machine_output(m, p, STATE_VARIABLES + k), (size_t)lane);
}

/* The `state` program has just run. */
static bool is_sheltered(const machine *m, const program *state, const particle_event *event) {
    return stream_at(machine_output(m, state, state->output_count - 1), event->id) != 0;
}

/* Fills the runs from `first` to the end of the worker's log, and drops the events of particles that are sheltered. */
static void fill_states(worker *w, const span *s, event_run *first, motion_mode mode) {
    if (!first) return;
    const emitter *e = first->source->store->emitter;
    run_program(w, &e->state[mode], first->source, s);
    for (event_run *run = first; run; run = run->next) {
        int kept = 0;
        for (int i = 0; i < run->count; i++) {
            if (e->has_shelter && is_sheltered(&w->machine, &e->state[mode], event_at(run, i))) continue;
            if (kept < i) memcpy(event_at(run, kept), event_at(run, i), (size_t)run->stride);
            fill_event(&w->machine, s, run, event_at(run, kept++),
                       run->type == MOTE_EVENT_COLLISION ? &w->contacts[i] : NULL);
        }
        run->count = kept;
    }
}

void mote_log_births(worker *w, cohort *c, const span *newborns) {
    event_run *run = start_run(w, c, MOTE_EVENT_BIRTH, newborns->count);
    for (int lane = 0; run && lane < newborns->count; lane++) note_event(run, lane, birth_moment(newborns, lane), 0, 1);
    fill_states(w, newborns, run, STEPPED);
}

void mote_log_deaths(worker *w, cohort *c, const span *s, const lane_set *dead) {
    const float *life = span_column(s, COLUMN_LIFE);
    event_run *run = start_run(w, c, MOTE_EVENT_DEATH, lane_set_count(dead, s->count));
    for (int lane = 0; run && lane < s->count; lane++) {
        if (!dead->blocks[lane / BLOCK]) lane |= BLOCK - 1;
        /* One that was discarded, since its numbers overflowed, leaves nothing behind. */
        if (lane_set_has(dead, lane) && life[lane] > -INFINITY)
            note_event(run, lane, birth_moment(s, lane) + life[lane], 0, 1);
    }
    fill_states(w, s, run, c->mode);
}

/* A particle that never dies would keep a stopped instance going for ever, through its children. */
static bool is_barren(const cohort *c, const span *s, int lane) {
    return c->around->is_stopped && span_column(s, COLUMN_LIFE)[lane] == INFINITY;
}

/* Each parent keeps its own running total, by the same rule as an emitter's rate. It is summed in doubles, so that the
 * order of the births, and with it their ids, is the same at any frame rate. */
static event_run *note_alive(worker *w, cohort *c, const span *s, int listener) {
    const emitter *e = c->store->emitter;
    const program *p = &e->exact_update;
    int first_column = e->alive_column + ALIVE_COLUMNS * listener, count = 0;
    float *high = span_column(s, first_column + ALIVE_OWED), *low = span_column(s, first_column + ALIVE_OWED + 1);
    float *so_far = span_column(s, first_column + ALIVE_BIRTHS);
    stream rates = machine_output(&w->machine, p, ALIVE_RATES + listener);
    struct {
        double time, rate;
        uint32_t lane, births;
    } due[PAGE];
    for (int lane = 0; lane < s->count; lane++) {
        if (!lane_set_has(&s->alive, lane) || is_barren(c, s, lane)) continue;
        double born = birth_moment(s, lane), from = MAX(born, c->around->start);
        double until = MIN(born + span_column(s, COLUMN_LIFE)[lane], c->around->clock);
        double rate = clamp(stream_at(rates, (size_t)lane), 0, MAX_COUNT);
        double before = clamp((double)high[lane] + low[lane], -1, 0.5),
               total = before + rate * clamp(until - from, 0, 1);
        double births = floor(total + 0.5 + MIN(rate * 1e-7, 1e-4));
        high[lane] = (float)(total - births);
        low[lane] = (float)(total - births - high[lane]);
        if (births < 1 || rate == 0) continue;
        due[count].time = from + (0.5 - before) / rate, due[count].rate = rate;
        due[count].lane = (uint32_t)lane, due[count++].births = (uint32_t)births;
    }
    event_run *run = start_run(w, c, EVENT_ALIVE, count);
    for (int i = 0; run && i < count; i++) {
        uint32_t lane = due[i].lane, serial = float_bits(so_far[lane]);
        run->listener = listener;
        note_event(run, (int)lane, due[i].time, serial, due[i].births);
        so_far[lane] = bits_float(serial + due[i].births);
        alive_event *made = (alive_event *)event_at(run, i);
        made->spacing = 1 / due[i].rate;
        EACH_AXIS(axis) made->travel[axis] = stream_at(machine_output(&w->machine, p, ALIVE_TRAVEL + axis), lane);
    }
    return run;
}

/* The kernel reports a vector at a time, so their order must be made independent of its width. */
static void sort_contacts(contact *contacts, int count) {
    for (int i = 1; i < count; i++) {
        contact next = contacts[i];
        int at = i;
        for (; at > 0 && contacts[at - 1].lane > next.lane; at--) contacts[at] = contacts[at - 1];
        contacts[at] = next;
    }
}

static event_run *note_collisions(worker *w, cohort *c, const span *s) {
    int count = w->machine.contact_count, column = c->store->emitter->contacts_column;
    sort_contacts(w->contacts, count);
    event_run *run = start_run(w, c, MOTE_EVENT_COLLISION, count);
    for (const contact *hit = w->contacts; run && hit < w->contacts + count; hit++) {
        uint32_t serial = column == NO_COLUMN ? 0 : float_bits(span_column(s, column)[hit->lane]);
        note_event(run, hit->lane, birth_moment(s, hit->lane) + hit->age, serial, !is_barren(c, s, hit->lane));
        if (column != NO_COLUMN) span_column(s, column)[hit->lane] = bits_float(serial + 1);
    }
    return run;
}

void mote_log_motion(worker *w, cohort *c, const span *s) {
    event_run *first = note_collisions(w, c, s);
    for (int listener = 0; listener < c->store->emitter->alive_listeners; listener++) {
        event_run *run = note_alive(w, c, s, listener);
        if (!first) first = run;
    }
    fill_states(w, s, first, STEPPED);
}
