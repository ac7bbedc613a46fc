#include "gpu/fitness.h"

#include "gpu/calls.h"
#include "gpu/programs.h"
#include "gpu/segments.h"
#include "sim/settings.h"

/* One thread steps and draws this many in about the time that a driver takes over an instance's passes. */
enum { FEWEST_WORTH_IT = 20000 };

static const char *program_fault(const mote_world *world, const program *p) {
    const char *fault = NULL;
    for (int i = 0; i < p->call_count && !fault; i++) fault = mote_gpu_call_fault(world, &p->calls[i]);
    return fault;
}

static const char *emitter_fault(const device *dev, const emitter *e) {
    const program *const programs[] = {&e->init, &e->exact_update, &e->state[STEPPED], &e->drawn[STEPPED]};
    const char *fault = NULL;
    for (int i = 0; i < COUNT_OF(programs) && !fault; i++) fault = program_fault(dev->world, programs[i]);
    for (int i = 0; i < e->drawing_count && !fault; i++)
        fault = program_fault(dev->world, &e->drawings[i].records[STEPPED].tinted);
    if (!fault && mote_gpu_table_words(&e->init) + mote_gpu_table_words(&e->exact_update) > dev->largest)
        return "its zones, grids or terrains are too large for this GPU's buffers";
    if (fault || mote_gpu_most_slots(dev, e)) return fault;
    return "its particles are too large for this GPU's buffers";
}

/* Records of two materials that are sorted among each other are put in order only band by band. */
static bool sorts_materials_together(const mote_world *world, const mote_effect *effect) {
    const drawing *first = NULL;
    for (int i = 0; i < effect->drawing_count; i++) {
        const drawing *of = effect->drawings[i];
        if (!of->sorted || (of->material.blend == MOTE_BLEND_OPAQUE && of->material.depth_test)) continue;
        if (first && (!of->joint || of->joint != first->joint || world->options.separate_blends)) return true;
        first = of;
    }
    return false;
}

const char *mote_gpu_obstacle(const device *dev, const mote_effect *effect) {
    if (dev->has_failed) return "the GPU has been lost";
    for (int i = 0; i < effect->info.emitter_count; i++) {
        const char *fault = emitter_fault(dev, &effect->emitters[i]);
        if (fault) return fault;
    }
    return NULL;
}

/* About how many particles an emitter comes to have, with its instance's parameters as they are. */
static double expected_particles(mote_world *world, const instance *owner, int index) {
    const double longest = 10;
    const emitter *e = emitter_of(&owner->emitters[index]);
    const emission *emit = &e->emit;
    double life = MIN(e->longest_life, longest), duration = steady_setting(world, &emit->duration, owner), count = 0;
    for (int k = 0; k < 4 && emit->flows; k++) {
        double time = MIN(duration, longest) * (k + 0.5) / 4;
        count += setting_at(world, &emit->rate, owner, (setting_moment){time, time}) *
                 (emit->loop ? life : MIN(life, duration)) / 4;
    }
    for (int i = 0; i < emit->burst_count; i++) count += steady_setting(world, &emit->bursts[i].count, owner);
    return MIN(count, steady_setting(world, &emit->capacity, owner));
}

const char *mote_gpu_drawback(mote_world *world, const instance *owner) {
    const mote_effect *effect = owner->troupe->effect;
    if (effect->writable || owner->is_persistent) return "the host may write or emit its particles";
    if (sorts_materials_together(world, effect))
        return "it sorts several materials by depth, which only the CPU does exactly";
    double counts[MAX_EMITTERS], all = 0;
    for (const int *index = effect->step_order; index < effect->step_order + effect->info.emitter_count; index++) {
        const emitter *e = &effect->emitters[*index];
        counts[*index] = expected_particles(world, owner, *index);
        for (int i = 0; i < e->emit.trigger_count; i++) {
            const setting *each = &e->emit.triggers[i].count;
            counts[*index] +=
                counts[e->emit.triggers[i].parent] * (each->varying ? MIN(each->most, 16) : MAX(each->constant, 1));
        }
        all += counts[*index] * e->weight;
    }
    return all < FEWEST_WORTH_IT ? "it has too few particles to gain from the GPU" : NULL;
}
