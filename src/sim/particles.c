/* A playing emitter's particles, as a host reads, writes and emits them. */
#include "base/axes.h"
#include "base/float_mode.h"
#include "sim/advance.h"
#include "sim/controls.h"
#include "sim/failure.h"
#include "sim/roster.h"

static emitter_state *find_emitter(const instance *owner, const char *name) {
    int index = owner && name ? mote_names_find(&owner->troupe->effect->emitter_names, name, strlen(name)) : -1;
    return index < 0 ? NULL : (emitter_state *)&owner->emitters[index];
}

static mote_status check_call(mote_world *world, const instance *owner, const char *name,
                              const mote_particles *particles) {
    if (!owner) return MOTE_ERROR_ENDED;
    if (!particles || particles->count < 0)
        return mote_world_fail(world, MOTE_ERROR_ARGUMENT, "the particles are NULL, or their count is negative");
    return mote_find_emitter(world, owner->troupe->effect, name) < 0 ? MOTE_ERROR_ARGUMENT : MOTE_OK;
}

static mote_status check_write(mote_world *world, const instance *owner, const char *name,
                               const mote_particles *particles) {
    mote_status status = check_call(world, owner, name, particles);
    if (status == MOTE_OK && !owner->why_on_cpu)
        return mote_world_fail(world, MOTE_ERROR_UNSUPPORTED,
                               "the host cannot write or emit particles on the GPU; play the effect on the CPU");
    for (int i = 0; status == MOTE_OK && i < ATTRIBUTES; i++) {
        const attribute *of = &mote_attributes[i];
        for (int k = 0; k < of->components && of->slot > SLOT_LIFE && !(owner->troupe->effect->writable >> i & 1);
             k++) {
            if (!attribute_arrays(of, particles)[k]) continue;
            return mote_world_fail(world, MOTE_ERROR_ARGUMENT,
                                   "to write \"%s\", load the effect with its flag in mote_effect_options.writable",
                                   of->name);
        }
    }
    return status;
}

int mote_count_particles(const mote_world *world, mote_instance id, const char *name) {
    const emitter_state *state = find_emitter(mote_find_instance(world, id), name);
    return state ? state->particles.living : 0;
}

static particle_arrays in_own_axes(const mote_world *world, const mote_particles *given) {
    particle_arrays own = {given->count, given->id, given->age};
    for (const attribute *of = mote_attributes; of < mote_attributes + ATTRIBUTES; of++) {
        for (int k = 0; k < of->components; k++) {
            host_axis axis = host_axis_of(of->slot < SLOT_LIFE ? world->options.axes : MOTE_AXES_Y_UP, k);
            own.slots[of->slot + k] = attribute_arrays(of, given)[axis.index];
            if (of->slot < SLOT_LIFE) own.signs[of->slot + k] = axis.sign;
        }
    }
    EACH_AXIS(k) own.turn[k] = given->turn[host_axis_of(world->options.axes, k).index];
    own.turn[3] = given->turn[3];
    own.has_turn = own.turn[0] || own.turn[1] || own.turn[2] || own.turn[3];
    return own;
}

static mote_status read_particles(mote_world *world, mote_instance id, const char *name, mote_particles *to,
                                  bool as_drawn) {
    instance *owner = mote_find_instance(world, id);
    mote_status status = check_call(world, owner, name, to);
    const emitter_state *state = status == MOTE_OK ? find_emitter(owner, name) : NULL;
    if (state) {
        particle_arrays arrays = in_own_axes(world, to);
        float_mode host = enter_standard_floats();
        to->count = mote_store_read(&state->particles, &arrays, as_drawn);
        leave_standard_floats(host);
    } else if (to) {
        to->count = 0;
    }
    return status;
}

mote_status mote_read_particles(mote_world *world, mote_instance id, const char *name, mote_particles *particles) {
    return read_particles(world, id, name, particles, false);
}

mote_status mote_read_drawn(mote_world *world, mote_instance id, const char *name, mote_particles *particles) {
    return read_particles(world, id, name, particles, true);
}

mote_status mote_write_particles(mote_world *world, mote_instance id, const char *name,
                                 const mote_particles *particles) {
    instance *owner = mote_find_instance(world, id);
    mote_status status = check_write(world, owner, name, particles);
    if (status != MOTE_OK) return status;
    particle_arrays arrays = in_own_axes(world, particles);
    float_mode host = enter_standard_floats();
    mote_store_write(&find_emitter(owner, name)->particles, &arrays);
    leave_standard_floats(host);
    return MOTE_OK;
}

mote_status mote_emit(mote_world *world, mote_instance id, const char *name, const mote_particles *particles) {
    instance *owner = mote_find_instance(world, id);
    mote_status status = check_write(world, owner, name, particles);
    if (status != MOTE_OK || !particles->count) return status;
    particle_arrays arrays = in_own_axes(world, particles);
    const emitter_state *state = find_emitter(owner, name);
    if (arrays.has_turn && emitter_of(state)->is_local)
        return mote_world_fail(world, MOTE_ERROR_ARGUMENT,
                               "\"%.60s\" is in local space, so its births cannot take a turn", name);
    float_mode host = enter_standard_floats();
    mote_emit_now(world, owner, state, &arrays);
    leave_standard_floats(host);
    return mote_world_check_memory(world);
}
