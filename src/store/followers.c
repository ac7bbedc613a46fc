/* Particles that move along with their parents. Each knows its parent by its strip, and remembers where that last was.
 * The store works out how far the parent has gone since, and the emitter's update adds that to the position. */
#include "store/run.h"
#include "store/store.h"

typedef struct {
    cohort *followers;
    span *spans;
    const sort_entry *parents; /* by strip, with their indices among the workshop's `parent_places` */
    size_t parent_count;
    bool are_newborn;
} family;

static void add_parent(workshop *shop, uint32_t strip, const float place[3]) {
    uint32_t index = (uint32_t)shop->parent_order.count++;
    shop->parent_order.items[index] = (sort_entry){strip, index};
    memcpy(shop->parent_places.items + (size_t)3 * index, place, sizeof(float[3]));
    shop->parent_places.count += 3;
}

/* Lists where the parents of one trigger are now, or were when they died in this part. */
static void list_parents(const cohort *c, const trigger *from, const cohort *parents) {
    workshop *shop = c->store->shop;
    size_t count = shop->parent_order.count + (size_t)parents->living;
    EACH_EVENT_RUN(run, parents) count += run->type == MOTE_EVENT_DEATH ? (size_t)run->count : 0;
    if (!shop_reserve(shop, &shop->parent_order, 2 * count) || !shop_reserve(shop, &shop->parent_places, 3 * count))
        return;
    float state[STATE_VARIABLES];
    EACH_EVENT_RUN(run, parents) {
        for (int i = 0; run->type == MOTE_EVENT_DEATH && i < run->count; i++) {
            mote_event_state(run, event_at(run, i), state);
            add_parent(shop, strip_of_child(c, from, event_at(run, i)->id), state + SLOT_POSITION);
        }
    }
    worker *w = mote_own_worker(shop);
    const emitter *e = parents->store->emitter;
    const program *p = &e->state[parents->mode];
    EACH_SPAN(s, parents) {
        run_program(w, p, parents, s);
        for (int lane = 0; lane < s->count; lane++) {
            if (!lane_set_has(&s->alive, lane)) continue;
            EACH_AXIS(axis) state[axis] = stream_at(machine_output(&w->machine, p, SLOT_POSITION + axis), (size_t)lane);
            add_parent(shop, strip_of_child(c, from, float_bits(span_column(s, e->id_column)[lane])), state);
        }
    }
}

/* NULL if it has gone. */
static const float *find_parent(const family *of, uint32_t strip) {
    if (!of->parent_count) return NULL;
    const sort_entry *entry = of->parents;
    for (size_t count = of->parent_count; count > 1; count -= count / 2)
        entry += entry[count / 2].key <= strip ? count / 2 : 0;
    return entry->key == strip ? of->followers->store->shop->parent_places.items + (size_t)3 * entry->value : NULL;
}

static void follow_spans(worker *w, void *context, size_t first, size_t count) {
    (void)w;
    const family *of = context;
    const emitter *e = of->followers->store->emitter;
    for (const span *s = of->spans + first; s < of->spans + first + count; s++) {
        for (int lane = 0; lane < s->count; lane++) {
            const float *parent = find_parent(of, float_bits(span_column(s, e->strip_column)[lane]));
            EACH_AXIS(axis) {
                float *last = span_column(s, e->follow_column + FOLLOW_PLACE + axis) + lane;
                float way = parent && is_finite(parent[axis] - *last) ? parent[axis] - *last : 0;
                if (parent) *last = parent[axis];
                if (!of->are_newborn) {
                    span_column(s, e->follow_column + FOLLOW_WAY + axis)[lane] = way;
                } else if (is_finite(span_column(s, COLUMN_POSITION + axis)[lane] + way)) {
                    span_column(s, COLUMN_POSITION + axis)[lane] += way;
                }
            }
        }
    }
}

void mote_store_follow(cohort *c, const cohort *const *parents, bool are_newborn) {
    workshop *shop = c->store->shop;
    const emission *emit = &c->store->emitter->emit;
    /* Those that have already followed in this part have no way left to go, so it does no harm to include some. */
    uint32_t first = are_newborn ? c->span_count : 0;
    while (first > 0 && birth_moment(&c->spans[first - 1], c->spans[first - 1].count - 1) >= c->around->start - 1e-6)
        first--;
    if (first == c->span_count) return;
    shop->parent_order.count = shop->parent_places.count = 0;
    for (int i = 0; i < emit->trigger_count; i++) list_parents(c, &emit->triggers[i], parents[i]);
    size_t count = shop->parent_order.count, spans = c->span_count - first;
    family all = {c, c->spans + first, mote_sort(shop->parent_order.items, count), count, are_newborn};
    mote_share_work(shop, spans, spans * PAGE, follow_spans, &all);
}
