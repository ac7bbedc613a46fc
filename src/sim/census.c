/* The calls that go through all of a world's instances: to list them, to count their cost, or to end them. */
#include "sim/roster.h"

void mote_world_clear(mote_world *world) {
    if (!world) return;
    EACH_INSTANCE(owner, world) mote_end_instance(world, owner);
    mote_sweep_roster(world);
}

int mote_world_instances(const mote_world *world, mote_instance *instances, int capacity) {
    if (!world) return 0;
    int count = 0;
    EACH_INSTANCE(owner, world) {
        if (instances && count < capacity) instances[count++] = owner->id;
    }
    return world->playing;
}

static void add_cost(mote_emitter_cost *to, const cohort *c) {
    const emitter *e = c->store->emitter;
    int operations = c->mode == STEPPED ? e->cost_of_step : 0;
    /* Writing a record, or a point of a trail, costs about as much as this many operations. */
    enum { RECORD = 8 };
    for (const drawing *d = e->drawings; d && d < e->drawings + e->drawing_count; d++)
        operations +=
            d->records[c->mode].plain.page_count + RECORD * (d->type == DRAW_TRAIL ? 1 + e->trail_samples : 1);
    to->instances++;
    to->particles += c->living;
    to->budget += c->held * e->weight;
    to->bytes += (size_t)c->held * (size_t)e->column_count * sizeof(float);
    to->operations += (uint64_t)c->held * (uint64_t)operations;
}

int mote_world_costs(mote_world *world, mote_emitter_cost *costs, int capacity) {
    if (!world) return 0;
    int count = 0;
    for (size_t i = 0; i < world->troupes.count; i++) world->troupes.items[i]->first_cost = -1;
    EACH_INSTANCE(owner, world) {
        troupe *of = owner->troupe;
        bool is_new = of->first_cost < 0;
        if (is_new) of->first_cost = count, count += of->effect->info.emitter_count;
        for (int i = 0; costs && i < of->effect->info.emitter_count && of->first_cost + i < capacity; i++) {
            if (is_new) costs[of->first_cost + i] = (mote_emitter_cost){of->effect, i};
            add_cost(&costs[of->first_cost + i], &owner->emitters[i].particles);
        }
    }
    return count;
}
