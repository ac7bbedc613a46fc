#include "draw/order.h"

#include "base/axes.h"
#include "draw/bounds.h"
#include "sim/settings.h"

/* Records of a joint material are larger, so an effect uses it only once it would otherwise make more batches. */
enum { MOST_SEPARATE_BATCHES = 12 };

static uint32_t depth_of(const drawer *d, const instance *owner) {
    const float *frame = owner->around.inputs;
    float place[3] = {frame[FRAME_ENTRY(0, 3)], frame[FRAME_ENTRY(1, 3)], frame[FRAME_ENTRY(2, 3)]};
    if (d->writer.axes != MOTE_AXES_Y_UP) floats_to_host_axes(d->writer.axes, place, place);
    return depth_key(&d->frame.view, place);
}

/* Returns the visible instances' indices by layer, then far to near, then oldest first. */
static const sort_entry *order_instances(drawer *d) {
    size_t count = d->visible.count;
    sort_entry *entries = d->sorting.items;
    bool has_layers = false;
    for (uint32_t i = 0; i < count; i++) {
        entries[i] = (sort_entry){d->visible.items[i].depth, i};
        has_layers = has_layers || d->visible.items[i].layer != d->visible.items[0].layer;
    }
    const sort_entry *by_depth = mote_sort(entries, count);
    if (!has_layers) return by_depth;
    for (size_t i = 0; i < count; i++) {
        uint32_t index = by_depth[i].value;
        entries[i] = (sort_entry){(uint32_t)d->visible.items[index].layer ^ 0x80000000U, index};
    }
    return mote_sort(entries, count);
}

static bool is_same_material(const mote_material *a, const mote_material *b) {
    /* NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): a false difference only costs a batch */
    return memcmp(a, b, sizeof *a) == 0;
}

/* Returns its index, which is that of a recent one if they are the same. */
static uint32_t add_material(drawer *d, const mote_material *material) {
    enum { RECENT = 16 };
    size_t count = d->materials.count;
    for (size_t i = count; i > 0 && i + RECENT > count; i--) {
        if (is_same_material(&d->materials.items[i - 1], material)) return (uint32_t)i - 1;
    }
    if (drawer_reserve(d, &d->materials, count + 1))
        memcpy(&d->materials.items[d->materials.count++], material, sizeof *material);
    return (uint32_t)count;
}

static uint32_t add_varied_material(drawer *d, const instance *owner, const emitter_state *state, const drawing *of) {
    mote_material varied;
    memcpy(&varied, &of->material, sizeof varied);
    for (int i = 0; i < of->setting_count; i++)
        material_set(&varied, &of->settings[i], setting_now(d->world, &of->settings[i].value, owner, state));
    return add_material(d, &varied);
}

/* What is carried from one item of a layer to the next. */
typedef struct {
    drawer *d;
    bool wants_opaque;
    const mote_material *last_material; /* one that does not vary, and its index */
    uint32_t last_index;
} lister;

static bool is_opaque(const drawing *of) {
    return of->material.blend == MOTE_BLEND_OPAQUE && of->material.depth_test;
}

/* A cohort has a request for each of its drawings, and each is started when it is listed. */
static inline void list_item(lister *l, const visible_instance *seen, emitter_state *state, const emitter *e, int index,
                             uint32_t depth) {
    drawer *d = l->d;
    cohort *c = &state->particles;
    if (!c->requests)
        c->requests = d->requests.items + d->requests.count, d->requests.count += (size_t)e->drawing_count;
    const drawing *of = &e->drawings[index];
    record_request *request = &c->requests[index];
    start_request(request, of, seen->owner->troupe->is_joined);
    if (of->type == DRAW_TRAIL) request->trail_length = (float)setting_now(d->world, &of->length, seen->owner, state);

    const mote_material *material = request->style ? of->joint : of->material_varies ? NULL : &of->material;
    if (!material || material != l->last_material) {
        l->last_index = material ? add_material(d, material) : add_varied_material(d, seen->owner, state, of);
        l->last_material = material;
    }
    d->items.items[d->items.count++] =
        (draw_item){request, l->last_index, seen->layer, depth, of->sorted && !l->wants_opaque};
}

/* Instances of one effect go emitter by emitter, so as to share batches, where that changes nothing that the order
 * promises: they are at one place, or opaque, or they only add light and nothing is sorted in between them. */
static bool draws_with(const lister *l, const instance *first, const instance *next) {
    if (first->troupe != next->troupe) return false;
    const double *a = first->around.at.position, *b = next->around.at.position;
    return l->wants_opaque || (first->troupe->effect->commutes && !l->d->has_sorted) ||
           (a[0] == b[0] && a[1] == b[1] && a[2] == b[2]);
}

static void list_group(lister *l, const sort_entry *group, size_t count) {
    const visible_instance *visible = l->d->visible.items;
    const mote_effect *effect = visible[group->value].owner->troupe->effect;
    uint32_t depth = l->wants_opaque ? 0 : visible[group->value].depth;
    for (int index = 0; index < effect->info.emitter_count; index++) {
        const emitter *e = &effect->emitters[index];
        for (int k = 0; k < e->drawing_count; k++) {
            if (is_opaque(&e->drawings[k]) != l->wants_opaque) continue;
            for (const sort_entry *each = group; each < group + count; each++) {
                emitter_state *state = &visible[each->value].owner->emitters[index];
                if (state->particles.held) list_item(l, &visible[each->value], state, e, k, depth);
            }
        }
    }
}

static void list_pass(lister *l, const sort_entry *layer, size_t count) {
    const visible_instance *visible = l->d->visible.items;
    for (size_t first = 0, end = 1; first < count; first = end++) {
        while (end < count && draws_with(l, visible[layer[first].value].owner, visible[layer[end].value].owner)) end++;
        list_group(l, layer + first, end - first);
    }
}

/* Of an effect's drawings. */
typedef struct {
    int count, sorted, opaque;
} drawing_tally;

static drawing_tally tally_drawings(const mote_effect *effect) {
    drawing_tally tally = {0};
    for (const emitter *e = effect->emitters; e && e < effect->emitters + effect->info.emitter_count; e++) {
        for (const drawing *of = e->drawings; of && of < e->drawings + e->drawing_count; of++)
            tally.count++, tally.sorted += of->sorted, tally.opaque += is_opaque(of);
    }
    return tally;
}

/* Holds the effects that show, and decides which of them use their joint materials. Returns all their drawings. */
static drawing_tally review_effects(drawer *d) {
    const mote_world *world = d->world;
    drawing_tally all = {0};
    size_t requests = 0;
    for (size_t i = 0; i < world->troupes.count; i++) {
        troupe *of = world->troupes.items[i];
        if (!of->visible) continue;
        if (drawer_push(d, &d->effects, of->effect)) mote_effect_hold(of->effect);
        drawing_tally own = tally_drawings(of->effect);
        size_t batches = (size_t)of->visible * (size_t)own.count;
        bool is_crowded = of->visible > 1 && batches > MOST_SEPARATE_BATCHES && (!of->effect->commutes || own.sorted);
        of->is_joined = !world->options.separate_blends && (is_crowded || own.sorted > 1);
        of->visible = 0;
        requests += batches;
        all.sorted += own.sorted > 0, all.opaque += own.opaque > 0;
    }
    d->requests.count = 0;
    if (!drawer_reserve(d, &d->requests, requests) || !drawer_reserve(d, &d->items, requests)) d->visible.count = 0;
    return all;
}

void mote_list_items(drawer *d, bool culls) {
    mote_world *world = d->world;
    d->visible.count = d->items.count = d->materials.count = 0;
    world->culled = 0;
    if (!drawer_reserve(d, &d->visible, (size_t)world->playing) ||
        !drawer_reserve(d, &d->sorting, 2 * (size_t)world->playing))
        return;
    EACH_INSTANCE(owner, world) {
        if (!owner->around.held) continue;
        bool shows = !culls || mote_may_be_seen(d, owner);
        if (shows) d->visible.items[d->visible.count++] = (visible_instance){owner, owner->layer, depth_of(d, owner)};
        owner->troupe->visible += shows;
        world->culled += !shows;
    }
    drawing_tally all = review_effects(d);
    if (d->memory.has_run_out) return;
    d->has_sorted = all.sorted > 0;

    const sort_entry *order = order_instances(d);
    lister l = {d};
    for (size_t first = 0, end = 0; first < d->visible.count; first = end) {
        int layer = d->visible.items[order[first].value].layer;
        while (end < d->visible.count && d->visible.items[order[end].value].layer == layer) end++;
        for (int pass = all.opaque ? 0 : 1; pass < 2; pass++) {
            l.wants_opaque = pass == 0;
            list_pass(&l, order + first, end - first);
        }
    }
}
