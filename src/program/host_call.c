/* Hands a page to one of the host's modules, as plain arrays. */
#include "base/hash.h"
#include "program/attributes.h"
#include "program/calls.h"

float mote_random(uint32_t seed, uint32_t k) {
    return hash_fraction(hash_join(seed, k));
}

void mote_call_host(const machine *m, const call *c) {
    const host_settings *module = c->host;
    size_t bytes = (size_t)m->count * sizeof(float);
    uint32_t seeds[PAGE], ids[PAGE];
    memcpy(seeds, machine_array(m, c->arguments[HOST_SEED]), bytes);
    memcpy(ids, machine_array(m, c->arguments[HOST_ID]), bytes);

    const operand *argument = c->arguments + HOST_ARGUMENTS, *result = c->results;
    mote_field_values fields[MOTE_MAX_FIELDS];
    for (int i = 0; i < module->field_count * 3; i++) fields[i / 3][i % 3] = machine_array(m, *argument++);

    mote_module_call request = {
        .particles = {.count = m->count, .id = ids, .age = machine_array(m, c->arguments[HOST_AGE])},
        .fields = (const mote_field_values *)fields,
        .dt = machine_array(m, c->arguments[HOST_DT]),
        .seeds = seeds,
        .time = m->time,
        .user = module->user,
        .instance_user = m->instance_user,
    };
    for (int i = 0; i < ATTRIBUTES; i++) {
        if (!((module->reads | module->writes) >> i & 1)) continue;
        float **arrays = (float **)attribute_arrays(&mote_attributes[i], &request.particles);
        for (int component = 0; component < mote_attributes[i].components; component++) {
            float *present = machine_array(m, *argument++);
            arrays[component] = module->writes >> i & 1 ? memcpy(machine_array(m, *result++), present, bytes) : present;
        }
    }
    module->run(&request);
}
