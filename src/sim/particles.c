/* A playing emitter's particles, as a host reads, writes and emits them. */
#include "base/words.h"
#include "sim/step.h"

static emitter_state *find_emitter(const instance *owner, const char *name) {
    int index = owner && name ? mote_names_find(&owner->effect->emitter_names, name, strlen(name)) : -1;
    return index < 0 ? NULL : &owner->emitters.items[index];
}

static mote_status check_call(mote_world *world, const instance *owner, const char *name,
                              const mote_particles *particles) {
    if (!owner) return MOTE_ERROR_ENDED;
    if (!particles || particles->count < 0)
        return mote_world_fail(world, MOTE_ERROR_ARGUMENT, "the particles are NULL, or their count is negative");
    if (find_emitter(owner, name)) return MOTE_OK;
    mote_spelling spelling = {name ? name : "", name ? strlen(name) : 0};
    EACH_EMITTER(state, owner) mote_spelling_offer(&spelling, state->rules->name);
    return mote_world_fail(world, MOTE_ERROR_ARGUMENT, "the effect has no emitter \"%.60s\"; %s", spelling.typed,
                           mote_spelling_advice(&spelling));
}

static mote_status check_write(mote_world *world, const instance *owner, const char *name,
                               const mote_particles *particles) {
    mote_status status = check_call(world, owner, name, particles);
    for (int i = 0; status == MOTE_OK && i < ATTRIBUTES; i++) {
        const attribute *of = &mote_attributes[i];
        for (int k = 0; k < of->components && of->slot > SLOT_LIFE && !(owner->effect->writable >> i & 1); k++) {
            if (!attribute_arrays(of, particles)[k]) continue;
            return mote_world_fail(world, MOTE_ERROR_ARGUMENT,
                                   "to write \"%s\", load the effect with its flag in mote_effect_options.writable",
                                   of->name);
        }
    }
    return status;
}

int mote_count_particles(const mote_world *world, mote_instance id, const char *name) {
    const emitter_state *state = find_emitter(find_instance(world, id), name);
    return state ? state->living : 0;
}

/* Copies the living lanes' numbers, as far as there is room. */
static void copy_out(const page *of, stream from, bool is_negated, void *array, int first, int room) {
    for (int lane = 0, next = first; array && lane < of->count && next < room; lane++) {
        if (!lane_set_has(&of->alive, lane)) continue;
        uint32_t bits = float_bits(stream_at(from, (size_t)lane)) ^ (is_negated ? 0x80000000U : 0);
        memcpy((char *)array + (size_t)next++ * sizeof bits, &bits, sizeof bits);
    }
}

static mote_status read_particles(mote_world *world, mote_instance id, const char *name, mote_particles *to,
                                  bool as_drawn) {
    instance *owner = find_instance(world, id);
    mote_status status = check_call(world, owner, name, to);
    emitter_state *state = status == MOTE_OK ? find_emitter(owner, name) : NULL;
    if (!state) {
        if (to) to->count = 0;
        return status;
    }
    worker *w = mote_own_worker(world);
    const program *p = as_drawn ? &state->rules->drawn[state->saved.mode] : &state->rules->state[state->saved.mode];
    int first = 0;
    EACH_PAGE(each, state) {
        if (first >= to->count) break;
        bind_page(w, each);
        run_program(w, p, owner, state);
        copy_out(each, (stream){page_column(each, COLUMN_ID), true}, false, to->id, first, to->count);
        copy_out(each, machine_output(&w->machine, p, STATE_AGE), false, to->age, first, to->count);
        for (int index = 0; index < ATTRIBUTE_SLOTS; index++) {
            bool is_negated;
            float *array = mote_host_array(world->options.axes, to, index, &is_negated);
            copy_out(each, machine_output(&w->machine, p, index), is_negated, array, first, to->count);
        }
        first += each->living;
    }
    to->count = MIN(to->count, first);
    return MOTE_OK;
}

mote_status mote_read_particles(mote_world *world, mote_instance id, const char *name, mote_particles *particles) {
    return read_particles(world, id, name, particles, false);
}

mote_status mote_read_drawn(mote_world *world, mote_instance id, const char *name, mote_particles *particles) {
    return read_particles(world, id, name, particles, true);
}

mote_status mote_write_particles(mote_world *world, mote_instance id, const char *name,
                                 const mote_particles *particles) {
    instance *owner = find_instance(world, id);
    mote_status status = check_write(world, owner, name, particles);
    emitter_state *state = status == MOTE_OK ? find_emitter(owner, name) : NULL;
    if (!state) return status;
    mote_land(world, owner, state);
    worker *w = mote_own_worker(world);
    int first = 0;
    EACH_PAGE(each, state) {
        if (first >= particles->count) break;
        bind_page(w, each);
        first += mote_write_lanes(w, owner, state, &each->alive, particles, first, false);
    }
    return MOTE_OK;
}

mote_status mote_emit(mote_world *world, mote_instance id, const char *name, const mote_particles *particles) {
    instance *owner = find_instance(world, id);
    mote_status status = check_write(world, owner, name, particles);
    if (status != MOTE_OK || !particles->count) return status;
    world->emitted = particles;
    world->emitting = find_emitter(owner, name);
    mote_open_instant(world, owner);
    mote_advance(world);
    world->emitted = NULL;
    world->emitting = NULL;
    return mote_world_check_memory(world);
}
