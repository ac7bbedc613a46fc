#include "sim/roster.h"

enum { SERIAL_BITS = 40, WORLD_NUMBERS = (1 << (64 - SERIAL_BITS)) - 1 };

mote_instance mote_first_id(void) {
    /* The library's only global state. A world's address will not do, since the next world often gets the same. */
    static atomic_counter worlds;
    return (uint64_t)((unsigned long)atomic_add(&worlds, 1) % WORLD_NUMBERS) << SERIAL_BITS | 1;
}

/* How many troupes have an effect that lies before this one. */
static size_t troupe_place(const mote_world *world, const mote_effect *effect) {
    size_t low = 0;
    for (size_t high = world->troupes.count; low < high;) {
        size_t middle = (low + high) / 2;
        if ((uintptr_t)world->troupes.items[middle]->effect < (uintptr_t)effect) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static troupe *join_troupe(mote_world *world, mote_effect *effect) {
    size_t place = troupe_place(world, effect);
    if (place < world->troupes.count && world->troupes.items[place]->effect == effect) {
        world->troupes.items[place]->instances++;
        return world->troupes.items[place];
    }
    if (!world_reserve(world, &world->troupes, world->troupes.count + 1) || !mote_workshop_fit(&world->shop, effect))
        return NULL;
    size_t emitters = (size_t)effect->info.emitter_count;
    troupe *made = mote_allocate(&world->shop.recycler.allocator, sizeof *made + emitters * sizeof(store));
    if (!made) return NULL;
    *made = (troupe){effect, 1};
    mote_stores_open(made->stores, &world->shop, effect);
    for (const emitter *e = effect->emitters; e && e < effect->emitters + emitters; e++) {
        made->sweeps = made->sweeps || mote_program_reads(&e->exact_update, FROM_SWEEP, 0, INT32_MAX);
        made->has_followers = made->has_followers || e->follows_parent;
        made->has_clocks = made->has_clocks || e->trail_samples || e->reads_cycle_time;
    }
    mote_effect_hold(effect);
    array_insert_reserved(&world->troupes, place, made);
    return made;
}

static void leave_troupe(mote_world *world, troupe *of) {
    if (--of->instances) return;
    array_remove(&world->troupes, troupe_place(world, of->effect));
    for (int i = 0; i < of->effect->info.emitter_count; i++) mote_store_close(&of->stores[i]);
    mote_effect_release(of->effect);
    mote_free(&world->shop.recycler.allocator, of);
}

instance *mote_make_instance(mote_world *world, mote_effect *effect) {
    troupe *of = join_troupe(world, effect);
    if (!of) return NULL;
    int emitters = effect->info.emitter_count, numbers = 3 * effect->info.parameter_count;
    size_t bursts = 0, floats = (size_t)numbers + (of->sweeps ? sweep_floats(numbers) : 0);
    for (int i = 0; i < emitters; i++) bursts += (size_t)effect->emitters[i].emit.burst_count;
    size_t bytes = sizeof(instance) + (size_t)emitters * sizeof(emitter_state) + bursts * sizeof(burst_clock) +
                   floats * sizeof(float);
    instance *made = mote_allocate_zeroed(&world->shop.recycler.allocator, 1, bytes);
    if (!made) {
        leave_troupe(world, of);
        return NULL;
    }
    burst_clock *next_burst = (burst_clock *)(made->emitters + emitters);
    made->troupe = of;
    made->why_on_cpu = "it was played on the CPU";
    made->around.parameter_numbers = numbers;
    made->around.parameters = (float *)(next_burst + bursts);
    made->around.sweep = made->around.parameters + numbers;
    for (int i = 0; i < emitters; next_burst += effect->emitters[i++].emit.burst_count) {
        made->emitters[i].bursts = next_burst;
        mote_store_join(&of->stores[i], &made->emitters[i].particles, &made->around);
    }
    return made;
}

void mote_free_instance(mote_world *world, instance *owner) {
    EACH_EMITTER(state, owner) mote_store_leave(&state->particles);
    leave_troupe(world, owner->troupe);
    mote_free(&world->shop.recycler.allocator, owner);
}

static roster_entry *find_entry(const mote_world *world, mote_instance id) {
    if (!world || !world->roster.count) return NULL;
    roster_entry *entry = world->roster.items;
    for (size_t count = world->roster.count; count > 1; count -= count / 2)
        entry += entry[count / 2].id <= id ? count / 2 : 0;
    return entry->id == id ? entry : NULL;
}

instance *mote_find_instance(const mote_world *world, mote_instance id) {
    const roster_entry *entry = find_entry(world, id);
    return entry ? entry->playing : NULL;
}

instance *mote_add_instance(mote_world *world, mote_effect *effect) {
    if (world->roster.count == world->roster.capacity && world->roster.count >= 2 * (size_t)world->playing)
        mote_sweep_roster(world);
    if (!array_reserve(&world->shop.recycler.allocator, &world->roster, world->roster.count + 1) ||
        !world_reserve(world, &world->active, (size_t)world->playing + 1)) {
        return NULL;
    }
    instance *made = mote_make_instance(world, effect);
    if (!made) return NULL;
    made->id = world->saved.next_id++;
    world->roster.items[world->roster.count++] = (roster_entry){made->id, made};
    world->playing++;
    return made;
}

void mote_end_instance(mote_world *world, instance *owner) {
    find_entry(world, owner->id)->playing = NULL;
    world->playing--;
    mote_free_instance(world, owner);
}

void mote_sweep_roster(mote_world *world) {
    if (world->roster.count == (size_t)world->playing) return;
    size_t kept = 0;
    for (size_t i = 0; i < world->roster.count; i++) {
        if (world->roster.items[i].playing) world->roster.items[kept++] = world->roster.items[i];
    }
    world->roster.count = kept;
}
