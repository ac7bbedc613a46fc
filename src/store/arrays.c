#include "store/arrays.h"

#include "store/flight.h"
#include "store/remote.h"
#include "store/run.h"

/* Copies the living lanes' numbers, as far as there is room. Ids go this way too, so it copies bits. */
static void copy_out(const span *s, stream from, bool negates, void *array, int first, int room) {
    for (int lane = 0, next = first; array && lane < s->count && next < room; lane++) {
        if (!lane_set_has(&s->alive, lane)) continue;
        uint32_t bits = float_bits(stream_at(from, (size_t)lane)) ^ (negates ? 0x80000000U : 0);
        memcpy((char *)array + (size_t)next++ * sizeof bits, &bits, sizeof bits);
    }
}

int mote_store_read(const cohort *c, const particle_arrays *to, bool as_drawn) {
    if (c->remote) return c->remote->calls->read(c, to, as_drawn);
    worker *w = mote_own_worker(c->store->shop);
    const program *p = as_drawn ? &c->store->emitter->drawn[c->mode] : &c->store->emitter->state[c->mode];
    int first = 0;
    EACH_SPAN(s, c) {
        if (first >= to->count) break;
        run_program(w, p, c, s);
        copy_out(s, (stream){span_column(s, c->store->emitter->id_column), true}, false, to->id, first, to->count);
        copy_out(s, machine_output(&w->machine, p, STATE_AGE), false, to->age, first, to->count);
        for (int slot = 0; slot < ATTRIBUTE_SLOTS; slot++) {
            bool negates = slot < SLOT_LIFE && to->signs[slot] < 0;
            copy_out(s, machine_output(&w->machine, p, slot), negates, to->slots[slot], first, to->count);
        }
        first += s->living;
    }
    return MIN(to->count, first);
}

void mote_write_span(worker *w, const cohort *c, span *s, const particle_arrays *from, int first, bool are_newborn) {
    const machine *m = &w->machine;
    const program *write = &c->store->emitter->write, *state = &c->store->emitter->state[STEPPED];
    if (are_newborn) run_program(w, state, c, s);
    for (int axis = 0; are_newborn && axis < 3; axis++) {
        stream velocity = machine_output(m, state, SLOT_VELOCITY + axis);
        for (int lane = 0; lane < s->count; lane++) w->rows[axis][lane] = stream_at(velocity, (size_t)lane);
    }
    for (int k = 0; k < write->lane_count; k++) {
        int slot = write->lanes[k] / SOURCES, next = first;
        const attribute *of = mote_attribute_of(slot);
        const float *given = are_newborn && of->slot == SLOT_POSITION ? NULL : from->slots[slot];
        float sign = slot < SLOT_LIFE ? from->signs[slot] : 1, *to = machine_register(m, k);
        for (int lane = 0; lane < s->count; lane++) {
            to[lane] = NAN; /* which leaves the particle as it is */
            if (!given || !lane_set_has(&s->alive, lane) || next >= from->count) continue;
            float value =
                given[next++] * sign + (are_newborn && of->slot == SLOT_VELOCITY ? w->rows[slot - of->slot][lane] : 0);
            to[lane] = (float)clamp(is_finite(value) || value == of->max ? value : 0, of->min, of->max);
        }
    }
    run_program(w, write, c, s);
    s->next_check = -INFINITY;
}

void mote_store_write(cohort *c, const particle_arrays *from) {
    mote_land(c);
    if (from->slots[SLOT_LIFE]) c->shortest_life = 0;
    worker *w = mote_own_worker(c->store->shop);
    int first = 0;
    EACH_SPAN(s, c) {
        if (first >= from->count) break;
        mote_write_span(w, c, s, from, first, false);
        first += s->living;
    }
}
