/* The slots that instances live in. Which one a new instance takes depends only on the calls so far, so a replay gives
 * the same ids. */
#include "sim/step.h"

void mote_clear_particles(mote_world *world, instance *owner) {
    EACH_EMITTER(state, owner) {
        mote_pages_clear(&world->pool, state->rules->column_count, &state->pages);
        mote_recount(world, state);
    }
}

void mote_end_instance(mote_world *world, instance *owner) {
    mote_clear_particles(world, owner);
    mote_effect_release(owner->effect);
    owner->effect = NULL;
    owner->emitters.count = 0;
    world->playing--;
}

void mote_sweep_slots(mote_world *world) {
    if (world->listed == (size_t)world->playing) return;
    uint32_t *order = world->order.items;
    size_t kept = 0;
    for (size_t i = 0; i < world->listed; i++) {
        uint32_t slot = order[i];
        if (!world->instances.items[slot].effect) continue;
        order[i] = order[kept];
        order[kept++] = slot;
    }
    world->listed = kept;
}

static void free_emitters(mote_world *world, instance *slot) {
    for (size_t i = 0; i < slot->emitters.capacity; i++)
        mote_free(&world->options.allocator, slot->emitters.items[i].pages.items);
    mote_free(&world->options.allocator, slot->emitters.items);
}

bool mote_fill_slot(mote_world *world, instance *slot, mote_effect *effect) {
    const mote_allocator *allocator = &world->options.allocator;
    size_t emitters = (size_t)effect->info.emitter_count, numbers = 3 * (size_t)effect->info.parameter_count;
    if (emitters > slot->emitters.capacity) {
        emitter_state *states = mote_allocate_zeroed(allocator, emitters, sizeof *states);
        if (!states) return false;
        free_emitters(world, slot);
        slot->emitters.items = states;
        slot->emitters.capacity = emitters;
    }
    if (!array_reserve(allocator, &slot->parameters, numbers) || !mote_workers_fit(world, effect)) return false;
    slot->sweep.count = 0;
    if (!array_reserve(allocator, &slot->sweep, sweep_floats((int)numbers))) return false;
    slot->sweep.count = sweep_floats((int)numbers);
    slot->emitters.count = emitters;
    slot->parameters.count = numbers;
    for (size_t i = 0; i < emitters; i++) {
        slot->emitters.items[i] =
            (emitter_state){.rules = &effect->emitters[i], .pages = slot->emitters.items[i].pages};
    }
    mote_effect_hold(effect);
    slot->effect = effect;
    world->playing++;
    return true;
}

instance *mote_take_slot(mote_world *world, mote_effect *effect) {
    const mote_allocator *allocator = &world->options.allocator;
    if (world->listed == world->order.count && world->listed >= 2 * (size_t)world->playing) mote_sweep_slots(world);
    if (world->listed == world->order.count) {
        size_t count = world->order.count;
        if (!array_reserve(allocator, &world->instances, count + 1) ||
            !array_reserve(allocator, &world->active, count + 1) ||
            !array_push(allocator, &world->order, (uint32_t)count)) {
            return NULL;
        }
        world->instances.items[world->instances.count++] = (instance){0};
    }
    instance *slot = &world->instances.items[world->order.items[world->listed]];
    if (!mote_fill_slot(world, slot, effect)) return NULL;
    slot->generation = MAX(slot->generation + 1, 1);
    world->listed++;
    return slot;
}

void mote_free_slots(mote_world *world, instance *slots, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (slots[i].effect) mote_end_instance(world, &slots[i]);
        free_emitters(world, &slots[i]);
        mote_free(&world->options.allocator, slots[i].parameters.items);
        mote_free(&world->options.allocator, slots[i].sweep.items);
    }
    mote_free(&world->options.allocator, slots);
}
