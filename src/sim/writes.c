/* Storing what a host gives in a page's particles. */
#include "sim/step.h"

int mote_write_lanes(worker *w, instance *owner, emitter_state *state, const lane_set *lanes,
                     const mote_particles *given, int first, bool are_newborn) {
    const machine *m = &w->machine;
    const program *write = &state->rules->write;
    /* A newborn's velocity is added to, and its position has already served as the anchor. */
    if (are_newborn) run_program(w, &state->rules->state[STEPPED], owner, state);
    for (int axis = 0; are_newborn && axis < 3; axis++) {
        stream velocity = machine_output(m, &state->rules->state[STEPPED], SLOT_VELOCITY + axis);
        for (int lane = 0; lane < m->count; lane++) w->rows[axis][lane] = stream_at(velocity, (size_t)lane);
    }
    int next = first;
    for (int k = 0; k < write->lane_count; k++) {
        int index = write->lanes[k] / SOURCES;
        const attribute *of = mote_attribute_of(index);
        bool is_negated;
        const float *from = mote_host_array(w->world->options.axes, given, index, &is_negated);
        float sign = is_negated ? -1 : 1, *to = machine_register(m, k);
        if (are_newborn && of->slot == SLOT_POSITION) from = NULL;
        next = first;
        for (int lane = 0; lane < m->count; lane++) {
            to[lane] = NAN; /* which leaves the particle as it is */
            if (!lane_set_has(lanes, lane) || next >= given->count) continue;
            next++;
            if (!from) continue;
            float value = from[next - 1] * sign +
                          (are_newborn && of->slot == SLOT_VELOCITY ? w->rows[index - of->slot][lane] : 0);
            to[lane] = (float)clamp(is_finite(value) || value == of->max ? value : 0, of->min, of->max);
        }
    }
    run_program(w, write, owner, state);
    return next - first;
}
