/* The order of drawing: instances by layer, then far to near, then oldest first; and their emitters as in the file. */
#include "draw/drawer.h"

static bool has_particles(const instance *owner) {
    EACH_EMITTER(state, owner) {
        if (state->held) return true;
    }
    return false;
}

/* Returns the visible instances' indices in order. */
static const sort_entry *order_instances(drawer *d) {
    size_t count = d->visible.count;
    sort_entry *entries = d->sorting.items;
    for (uint32_t i = 0; i < count; i++) {
        double offset[3];
        EACH_AXIS(axis) offset[axis] = d->camera.position[axis] - d->visible.items[i]->saved.at.position[axis];
        entries[i] = (sort_entry){sort_key((float)dot3(offset, d->camera.forward)), i};
    }
    const sort_entry *by_depth = mote_sort(entries, count);
    for (size_t i = 0; i < count; i++) {
        uint32_t index = by_depth[i].value;
        entries[i] = (sort_entry){(uint32_t)d->visible.items[index]->saved.layer ^ 0x80000000U, index};
    }
    return mote_sort(entries, count);
}

static bool is_same_material(const mote_material *a, const mote_material *b) {
    /* NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): a false difference only costs a batch */
    return memcmp(a, b, sizeof *a) == 0;
}

/* Returns its index, which is that of a recent one if they are the same. */
static uint32_t add_material(drawer *d, const instance *owner, const emitter *rules, const drawing *of) {
    enum { RECENT = 16 };
    mote_material varied;
    const mote_material *material = &of->material;
    if (of->material_varies) {
        double values[MATERIAL_SETTINGS];
        for (int i = 0; i < MATERIAL_SETTINGS; i++)
            values[i] = mote_setting_now(d->world, &of->settings[i], owner, rules);
        material = memcpy(&varied, material, sizeof varied);
        mote_material_fill(&varied, values);
    }
    size_t count = d->materials.count;
    for (size_t i = count; i > 0 && i + RECENT > count; i--) {
        if (is_same_material(&d->materials.items[i - 1], material)) return (uint32_t)i - 1;
    }
    if (world_reserve(d->world, &d->materials, count + 1))
        memcpy(&d->materials.items[d->materials.count++], material, sizeof *material);
    return (uint32_t)count;
}

/* Instances of one effect go emitter by emitter, so as to share batches, where that changes nothing that the order
 * promises: they are at one place, or they only add light. */
static bool draws_with(const instance *first, const instance *next) {
    const double *a = first->saved.at.position, *b = next->saved.at.position;
    return first->effect == next->effect && first->saved.layer == next->saved.layer &&
           (first->effect->commutes || (a[0] == b[0] && a[1] == b[1] && a[2] == b[2]));
}

static void list_group(drawer *d, const sort_entry *group, size_t count) {
    mote_effect *effect = d->visible.items[group->value]->effect;
    bool is_held = d->effects.count && d->effects.items[d->effects.count - 1] == effect;
    if (!is_held && world_push(d->world, &d->effects, effect)) mote_effect_hold(effect);
    for (int e = 0; e < effect->info.emitter_count; e++) {
        const emitter *rules = &effect->emitters[e];
        for (int k = 0; k < rules->drawing_count; k++) {
            const drawing *of = &rules->drawings[k];
            for (size_t i = 0; i < count; i++) {
                instance *owner = d->visible.items[group[i].value];
                emitter_state *state = &owner->emitters.items[e];
                if (!state->held) continue;
                const draw_item *last = d->items.count ? &d->items.items[d->items.count - 1] : NULL;
                bool repeats = last && last->drawing == of && !of->material_varies;
                draw_item item = {owner, state, of, repeats ? last->material : add_material(d, owner, rules, of)};
                world_push(d->world, &d->items, item);
            }
        }
    }
}

void mote_list_items(drawer *d, bool culls) {
    mote_world *world = d->world;
    d->visible.count = d->items.count = d->materials.count = 0;
    world->culled = 0;
    if (!world_reserve(world, &d->visible, world->listed) || !world_reserve(world, &d->sorting, 2 * world->listed))
        return;
    for (size_t i = 0; i < world->listed; i++) {
        instance *owner = listed_instance(world, i);
        if (!owner || !has_particles(owner)) continue;
        if (!culls || mote_may_be_seen(d, owner)) {
            d->visible.items[d->visible.count++] = owner;
        } else {
            world->culled++;
        }
    }
    const sort_entry *order = order_instances(d);
    for (size_t first = 0, end = 0; first < d->visible.count; first = end) {
        const instance *leader = d->visible.items[order[first].value];
        while (end < d->visible.count && draws_with(leader, d->visible.items[order[end].value])) end++;
        list_group(d, order + first, end - first);
    }
}
