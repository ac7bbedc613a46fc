/* Births, deaths and collisions, as children and hosts hear of them. */
#include "base/hash.h"
#include "sim/step.h"

static uint32_t column_bits(const machine *m, int column, int lane) {
    return float_bits(machine_column(m, column)[lane]);
}

static double birth_moment(const machine *m, int lane) {
    return (double)machine_column(m, COLUMN_BIRTH_HIGH)[lane] + machine_column(m, COLUMN_BIRTH_LOW)[lane];
}

/* NULL if memory has run out. */
static particle_event *add_event(worker *w, instance *owner, emitter_state *state, unsigned type, int lane,
                                 double time) {
    const emitter *rules = state->rules;
    size_t values = (size_t)rules->state[STEPPED].output_count;
    if (!mote_log_reserve(w, 1, values)) return NULL;
    uint32_t id = column_bits(&w->machine, COLUMN_ID, lane);
    uint32_t key = rules->key_column == NO_COLUMN
                       ? hash_mix(hash_mix(id) ^ float_bits(state->saved.inputs[EMITTER_SEED]))
                       : column_bits(&w->machine, rules->key_column, lane);
    particle_event *made = &w->log->list.items[w->log->list.count++];
    *made = (particle_event){owner, state, type, lane, .id = id, .key = key, .values = w->log->values.count};
    made->time = clamp(time, MAX(owner->start, 0), owner->saved.clock);
    w->log->values.count += values;
    return made;
}

/* Sets a vector of the state from one in the emitter's own space. */
static void to_scene(const instance *owner, const emitter *rules, const float own[3], bool is_point, float scene[3]) {
    EACH_AXIS(row) {
        const float *frame = owner->saved.inputs + FRAME_ENTRY(row, 0);
        scene[row] = !rules->is_local
                         ? own[row]
                         : frame[0] * own[0] + frame[1] * own[1] + frame[2] * own[2] + (is_point ? frame[3] : 0);
    }
}

/* The state was read at the step's end, or at the particle's death. Takes it back to the event's own moment. */
static void rewind_state(const machine *m, particle_event *event, float *state) {
    const instance *owner = event->owner;
    const emitter *rules = event->source->rules;
    float age = event->impact ? event->impact->age : (float)MAX(event->time - birth_moment(m, event->lane), 0);
    float back = event->type == MOTE_EVENT_DEATH ? 0 : state[STATE_AGE] - age, growth = state[STATE_SPIN_ACCELERATION];
    state[STATE_AGE] -= back;
    state[SLOT_ANGLE] -= (state[SLOT_SPIN] - growth * back / 2) * back;
    state[SLOT_SPIN] -= growth * back;
    if (event->impact) {
        to_scene(owner, rules, event->impact->position, true, state + SLOT_POSITION);
        to_scene(owner, rules, event->impact->velocity, false, state + SLOT_VELOCITY);
        to_scene(owner, rules, event->impact->normal, false, state + STATE_NORMAL);
        event->impact = NULL;
    }
    EACH_AXIS(axis) {
        state[SLOT_ROTATION + axis] -= state[SLOT_TUMBLE + axis] * back;
        state[SLOT_POSITION + axis] -= event->travel[axis] * back;
        if (!rules->is_local) continue;
        float carried = owner->saved.inputs[INSTANCE_VELOCITY + axis];
        state[SLOT_POSITION + axis] -= carried * (float)(owner->saved.clock - event->time);
        state[STATE_NORMAL + axis] /= owner->saved.inputs[INSTANCE_SCALE];
        event->travel[axis] += carried;
    }
    /* A particle that has just overflowed is not discarded until after its events. */
    for (int k = 0; k < STATE_VARIABLES; k++) {
        if (k != SLOT_LIFE && !is_finite(state[k])) state[k] = 0;
    }
}

/* Gives the events from `first` on the states of their particles. */
static void fill_states(worker *w, instance *owner, emitter_state *state, motion_mode mode, size_t first) {
    if (first == w->log->list.count) return;
    const program *p = &state->rules->state[mode];
    run_program(w, p, owner, state);
    particle_event *events = w->log->list.items, *end = events + w->log->list.count;
    for (int k = 0; k < p->output_count; k++) {
        stream output = machine_output(&w->machine, p, k);
        for (const particle_event *e = events + first; e < end; e++) {
            w->log->values.items[e->values + (size_t)k] = stream_at(output, (size_t)e->lane);
        }
    }
    for (particle_event *e = events + first; e < end; e++)
        rewind_state(&w->machine, e, w->log->values.items + e->values);
}

void mote_log_births(worker *w, instance *owner, emitter_state *state) {
    size_t first = w->log->list.count;
    for (int lane = 0; lane < w->machine.count; lane++) {
        add_event(w, owner, state, MOTE_EVENT_BIRTH, lane, birth_moment(&w->machine, lane));
    }
    fill_states(w, owner, state, STEPPED, first);
}

void mote_log_deaths(worker *w, instance *owner, emitter_state *state, const lane_set *lanes) {
    size_t first = w->log->list.count;
    const float *life = machine_column(&w->machine, COLUMN_LIFE);
    for (int lane = 0; lane < w->machine.count; lane++) {
        if (!lanes->blocks[lane / BLOCK]) lane |= BLOCK - 1;
        if (lane_set_has(lanes, lane))
            add_event(w, owner, state, MOTE_EVENT_DEATH, lane, birth_moment(&w->machine, lane) + life[lane]);
    }
    fill_states(w, owner, state, (motion_mode)state->saved.mode, first);
}

/* Each parent keeps its own running total, by the same rule as an emitter's rate. */
static void log_alive(worker *w, instance *owner, emitter_state *state, const lane_set *lanes, int listener) {
    const machine *m = &w->machine;
    const program *p = &state->rules->exact_update;
    float *owed = machine_column(m, state->rules->alive_column + 2 * listener),
          *so_far = owed + m->strides[BANK_COLUMN];
    stream dts = machine_output(m, p, ALIVE_DT), rates = machine_output(m, p, ALIVE_RATES + listener);
    for (int lane = 0; lane < m->count; lane++) {
        if (!lane_set_has(lanes, lane)) continue;
        double rate = clamp(stream_at(rates, (size_t)lane), 0, MAX_COUNT), before = clamp(owed[lane], -1, 0.5);
        double total = before + rate * clamp(stream_at(dts, (size_t)lane), 0, 1), births = floor(total + 0.5 + 1e-5);
        owed[lane] = (float)(total - births);
        if (births < 1 || rate == 0) continue;
        double set_out = MAX(birth_moment(m, lane), owner->start);
        particle_event *made = add_event(w, owner, state, EVENT_ALIVE, lane, set_out + (0.5 - before) / rate);
        if (!made) return;
        made->listener = listener;
        made->births = (uint32_t)births;
        made->spacing = 1 / rate;
        made->serial = float_bits(so_far[lane]);
        so_far[lane] = bits_float(made->serial + made->births);
        EACH_AXIS(axis) made->travel[axis] = stream_at(machine_output(m, p, ALIVE_TRAVEL + axis), (size_t)lane);
    }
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

void mote_log_motion(worker *w, instance *owner, emitter_state *state, const lane_set *lanes) {
    const machine *m = &w->machine;
    size_t first = w->log->list.count;
    for (int listener = 0; listener < state->rules->alive_listeners; listener++)
        log_alive(w, owner, state, lanes, listener);
    sort_contacts(w->contacts, m->contact_count);
    for (const contact *c = w->contacts; c < w->contacts + m->contact_count; c++) {

        particle_event *made =
            add_event(w, owner, state, MOTE_EVENT_COLLISION, c->lane, birth_moment(m, c->lane) + c->age);
        if (!made) break;
        made->impact = c;
        if (state->rules->contacts_column == NO_COLUMN) continue;
        made->serial = column_bits(m, state->rules->contacts_column, c->lane);
        machine_column(m, state->rules->contacts_column)[c->lane] = bits_float(made->serial + 1);
    }
    fill_states(w, owner, state, STEPPED, first);
}

static void tell_host(mote_world *world, const particle_event *event) {
    const instance *owner = event->owner;
    const float *state = world->log.values.items + event->values;
    if (!world_reserve(world, &world->untold, world->untold.count + 1)) return;
    /* Cleared whole, since any padding goes into a snapshot. */
    mote_event *told = memset(&world->untold.items[world->untold.count++], 0, sizeof *told);
    told->type = (mote_event_type)event->type;
    told->emitter = (int)(event->source - owner->emitters.items);
    told->instance = instance_id(world, owner);
    told->user = instance_user(owner);
    told->time = event->time - owner->saved.clock_zero;
    told->id = event->id;
    floats_to_host_axes(world->options.axes, state + SLOT_POSITION, told->position);
    floats_to_host_axes(world->options.axes, state + SLOT_VELOCITY, told->velocity);
    floats_to_host_axes(world->options.axes, state + STATE_NORMAL, told->normal);
}

void mote_publish_events(mote_world *world, size_t first, int range) {
    for (size_t i = first; i < world->log.list.count; i++) {
        const particle_event *event = &world->log.list.items[i];
        index_range *own = &event->source->events[range];
        if (!own->count++) own->first = i;
        if (!world->is_replaying && (event->type & event->owner->saved.events)) tell_host(world, event);
    }
    world->work += world->log.list.count - first;
}

uint32_t mote_child_seed(const emitter_state *child, const trigger *from, const particle_event *event) {
    uint32_t seed =
        hash_join(float_bits(child->saved.inputs[EMITTER_SEED]), (uint32_t)(from - child->rules->emit.triggers));
    return hash_join(hash_join(seed, event->key), event->type == MOTE_EVENT_COLLISION ? event->serial : 0);
}

void mote_load_parent(worker *w, const emitter *child, const trigger *from, const particle_event *event) {
    const float *state = w->world->log.values.items + event->values;
    memcpy(w->parent, state, STATE_VARIABLES * sizeof *state);
    for (int k = 0; k < child->parent_variables; k++) w->parent[STATE_VARIABLES + k] = state[from->variables[k]];
}
