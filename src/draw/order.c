#include "draw/order.h"

#include "base/axes.h"
#include "base/inline.h"
#include "draw/bounds.h"
#include "sim/settings.h"

/* Records of a joint material are larger, so an effect uses it only once it would otherwise make more batches. */
enum { MOST_SEPARATE_BATCHES = 12 };

/* If as many show as in the last frame, they are most likely the same ones, in much the same order. */
static void order_by_depth(drawer *d) {
    size_t count = d->visible.count;
    sort_entry *entries = d->by_depth.items;
    if (!PREFERS_SMALL_CODE && d->by_depth.count == count) {
        for (size_t i = 0; i < count; i++) entries[i].key = d->visible.items[entries[i].value].depth;
        if (mote_mend_order(entries, count)) return;
    }
    for (uint32_t i = 0; i < count; i++) entries[i] = (sort_entry){d->visible.items[i].depth, i};
    const sort_entry *sorted = mote_sort(entries, count);
    if (sorted != entries) memcpy(entries, sorted, count * sizeof *entries);
    d->by_depth.count = count;
}

/* Returns the visible instances' indices by layer, then far to near, then oldest first. */
static const sort_entry *order_instances(drawer *d, bool has_layers) {
    order_by_depth(d);
    if (!has_layers) return d->by_depth.items;
    for (size_t i = 0; i < d->visible.count; i++) {
        uint32_t index = d->by_depth.items[i].value;
        d->sorting.items[i] = (sort_entry){(uint32_t)d->visible.items[index].layer ^ 0x80000000U, index};
    }
    return mote_sort(d->sorting.items, d->visible.count);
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

static uint32_t add_varied_material(drawer *d, const instance *owner, const emitter_state *state,
                                    const item_form *form) {
    const drawing *of = form->request.drawing;
    mote_material varied;
    memcpy(&varied, &of->material, sizeof varied);
    if (form->name) varied.name = form->name;
    for (int i = 0; i < of->setting_count; i++)
        material_set(&varied, &of->settings[i], setting_now(d->world, &of->settings[i].value, owner, state));
    return add_material(d, &varied);
}

typedef enum { OPAQUE_PASS, BLENDED_PASS, PASSES } draw_pass;

/* What is carried from one item of a layer to the next. */
typedef struct {
    drawer *d;
    draw_pass pass;
    draw_item *next;
    const mote_material *last_material; /* one that does not vary, and its index */
    uint32_t last_index;
} lister;

static NEVER_INLINE void find_material(lister *l, const item_form *form, const instance *owner) {
    const emitter_state *state = &owner->emitters[form->emitter];
    l->last_index = form->material ? add_material(l->d, form->material) : add_varied_material(l->d, owner, state, form);
    l->last_material = form->material;
}

static NEVER_INLINE float trail_length_of(const lister *l, const item_form *form, const instance *owner) {
    return (float)setting_now(l->d->world, &form->request.drawing->length, owner, &owner->emitters[form->emitter]);
}

static inline void list_item(lister *l, const item_form *form, const visible_instance *seen, uint32_t depth) {
    instance *owner = seen->owner;
    cohort *c = &owner->emitters[form->emitter].particles;
    if (!c->held) return;
    if (!form->material || form->material != l->last_material) find_material(l, form, owner);
    draw_item *item = l->next++;
    item->request = form->request;
    item->material = l->last_index, item->layer = seen->layer, item->depth = depth, item->is_sorted = form->is_sorted;
    item->on_gpu = owner->why_on_cpu ? NULL : c;
    if (owner->why_on_cpu) make_request(c, &item->request);
    if (form->request.drawing->type == DRAW_TRAIL) item->request.trail_length = trail_length_of(l, form, owner);
}

/* The floats settle most cases without a look at the instances. */
static bool is_same_place(const visible_instance *a, const visible_instance *b) {
    if (a->place[0] != b->place[0] || a->place[1] != b->place[1] || a->place[2] != b->place[2]) return false;
    const double *first = a->owner->around.at.position, *second = b->owner->around.at.position;
    return first[0] == second[0] && first[1] == second[1] && first[2] == second[2];
}

/* Instances of one effect go emitter by emitter, so as to share batches, where that changes nothing that the order
 * promises: they are at one place, or opaque, or they only add light and nothing is sorted in between them. Returns the
 * end of such a group. */
static inline const sort_entry *end_of_group(const lister *l, const sort_entry *group, const sort_entry *layer_end) {
    const visible_instance *visible = l->d->visible.items, *first = &visible[group->value];
    bool is_anywhere = l->pass == OPAQUE_PASS || (first->troupe->effect->commutes && !l->d->has_sorted);
    const sort_entry *end = group + 1;
    while (end < layer_end && visible[end->value].troupe == first->troupe &&
           (is_anywhere || is_same_place(first, &visible[end->value])))
        end++;
    return end;
}

static NEVER_INLINE void list_pass(lister *l, const sort_entry *group, const sort_entry *layer_end) {
    const visible_instance *visible = l->d->visible.items;
    while (group < layer_end) {
        const visible_instance *first = &visible[group->value];
        const sort_entry *end = end_of_group(l, group, layer_end);
        uint32_t depth = l->pass == OPAQUE_PASS ? 0 : first->depth;
        for (size_t k = first->troupe->forms[l->pass].first, last = first->troupe->forms[l->pass].end; k < last; k++) {
            const item_form *form = &l->d->forms.items[k];
            list_item(l, form, first, depth);
            for (const sort_entry *each = group + 1; each < end; each++)
                list_item(l, form, &visible[each->value], depth);
        }
        group = end;
    }
}

static const char *name_kept_apart(const drawer *d, const emitter *e, const drawing *of) {
    const draw_options *options = &d->world->draw_options;
    return is_kept_apart(options, of->material.name) ? of->material.name
           : is_kept_apart(options, e->name)         ? e->name
                                                     : NULL;
}

/* What is kept apart goes with the opaque draws, so that it does not part the batches of a crowd. */
static draw_pass pass_of(const drawer *d, const emitter *e, const drawing *of) {
    if (!of->sorted && name_kept_apart(d, e, of)) return OPAQUE_PASS;
    return of->material.blend == MOTE_BLEND_OPAQUE && of->material.depth_test ? OPAQUE_PASS : BLENDED_PASS;
}

#define EACH_DRAWING(of, e, effect)                                                                                    \
    for (const emitter *e = (effect)->emitters; (e) && (e) < (effect)->emitters + (effect)->info.emitter_count; (e)++) \
        for (const drawing *of = (e)->drawings; (of) && (of) < (e)->drawings + (e)->drawing_count; (of)++)

/* Of an effect's drawings. */
typedef struct {
    int count, sorted, opaque;
} drawing_tally;

static drawing_tally tally_drawings(const drawer *d, const mote_effect *effect) {
    drawing_tally tally = {0};
    EACH_DRAWING(of, e, effect)
    tally.count++, tally.sorted += of->sorted, tally.opaque += pass_of(d, e, of) == OPAQUE_PASS;
    return tally;
}

static void list_forms(drawer *d, troupe *shown, bool is_joined) {
    for (draw_pass pass = OPAQUE_PASS; pass < PASSES; pass++) {
        shown->forms[pass].first = d->forms.count;
        EACH_DRAWING(of, e, shown->effect) {
            if (pass_of(d, e, of) != pass || of->type == DRAW_LIGHT) continue;
            const char *name = name_kept_apart(d, e, of);
            record_request request = request_for(of, is_joined && !name);
            const mote_material *material = request.style                 ? of->joint
                                            : of->material_varies || name ? NULL
                                                                          : &of->material;
            drawer_push(d, &d->forms,
                        (item_form){request, material, (int)(e - shown->effect->emitters),
                                    of->sorted && pass == BLENDED_PASS, name});
        }
        shown->forms[pass].end = d->forms.count;
    }
}

/* Holds the effects that show, and decides which of them use their joint materials. Returns all their drawings. */
static drawing_tally review_effects(drawer *d) {
    const mote_world *world = d->world;
    drawing_tally all = {0};
    size_t items = 0;
    for (size_t i = 0; i < world->troupes.count; i++) {
        troupe *of = world->troupes.items[i];
        if (!of->visible) continue;
        if (drawer_push(d, &d->effects, of->effect)) mote_effect_hold(of->effect);
        drawing_tally own = tally_drawings(d, of->effect);
        size_t batches = (size_t)of->visible * (size_t)own.count;
        bool is_crowded = of->visible > 1 && batches > MOST_SEPARATE_BATCHES && (!of->effect->commutes || own.sorted);
        list_forms(d, of, !world->options.separate_blends && (is_crowded || own.sorted > 1));
        of->visible = 0;
        items += batches;
        all.sorted += own.sorted > 0, all.opaque += own.opaque > 0;
    }
    if (!drawer_reserve(d, &d->items, items)) d->visible.count = 0;
    return all;
}

/* Returns whether they are in more than one layer. */
static NEVER_INLINE bool list_visible(drawer *d, bool culls) {
    mote_world *world = d->world;
    const mote_view view = d->frame.view;
    const mote_axes axes = d->writer.axes;
    visible_instance *first = d->visible.items, *next = first;
    int32_t layer_bits = 0;
    EACH_INSTANCE(owner, world) {
        if (!owner->around.held) continue;
        float place[3];
        EACH_AXIS(axis) place[axis] = owner->around.inputs[FRAME_ENTRY(axis, 3)];
        if (axes != MOTE_AXES_Y_UP) floats_to_host_axes(axes, place, place);
        bool shows = !culls || is_in_picture(&view, place) || !owner->why_on_cpu || mote_reaches_into_view(d, owner);
        if (owner->is_watched) {
            owner->sight |= shows && !owner->controls.hidden ? SIGHT_SHOWN : SIGHT_LEFT_OUT;
            if (owner->controls.hidden) continue;
        }
        if (!shows) {
            world->culled++;
            continue;
        }
        /* The order of drawing jumps about in memory, so its cohorts are fetched now. */
        EACH_EMITTER(state, owner) prefetch(&state->particles, 0, 1);
        owner->troupe->visible++;
        *next++ = (visible_instance){
            owner, owner->troupe, owner->layer, depth_key(&view, place), {place[0], place[1], place[2]}};
        layer_bits |= owner->layer ^ first->layer;
    }
    d->visible.count = first ? (size_t)(next - first) : 0;
    return layer_bits != 0;
}

void mote_list_items(drawer *d, bool culls) {
    size_t playing = (size_t)d->world->playing;
    d->visible.count = d->forms.count = d->items.count = d->materials.count = 0;
    d->world->culled = 0;
    if (!drawer_reserve(d, &d->visible, playing) || !drawer_reserve(d, &d->by_depth, 2 * playing) ||
        !drawer_reserve(d, &d->sorting, 2 * playing))
        return;
    bool has_layers = list_visible(d, culls);
    drawing_tally all = review_effects(d);
    if (d->memory.has_run_out) return;
    d->has_sorted = all.sorted > 0;

    const sort_entry *order = order_instances(d, has_layers);
    lister l = {d, .next = d->items.items};
    for (size_t first = 0, end = has_layers ? 0 : d->visible.count; first < d->visible.count; first = end) {
        int layer = d->visible.items[order[first].value].layer;
        while (end < d->visible.count && d->visible.items[order[end].value].layer == layer) end++;
        for (l.pass = all.opaque ? OPAQUE_PASS : BLENDED_PASS; l.pass < PASSES; l.pass++)
            list_pass(&l, order + first, order + end);
    }
    d->items.count = (size_t)(l.next - d->items.items);
}
