/* Handing particles from an emitter to an edited one, whose columns may differ. */
#include "store/flight.h"
#include "store/remote.h"
#include "store/spans.h"
#include "store/store.h"

static const stored_slot *find_slot(const emitter *of, uint32_t name) {
    for (const stored_slot *each = of->slots; each < of->slots + of->slot_count; each++) {
        if (each->name == name) return each;
    }
    return NULL;
}

static bool can_adopt(const emitter *edited, const emitter *was) {
    for (const stored_slot *each = edited->slots; each < edited->slots + edited->slot_count; each++) {
        if (each->column != NO_COLUMN && !each->may_start_at_zero && !find_slot(was, each->name)) return false;
    }
    return edited->is_local == was->is_local && edited->follows_parent == was->follows_parent && edited->is_enabled;
}

/* The living of one span, on their way to a span of their own. */
typedef struct {
    const span *from, *to;
} move;

static void copy_columns(move m, int to_column, int from_column, int columns) {
    for (int k = 0; k < columns; k++) {
        float *to = span_column(m.to, to_column + k);
        for (int lane = 0; lane < m.from->count; lane++) {
            if (lane_set_has(&m.from->alive, lane))
                memcpy(to++, span_column(m.from, from_column + k) + lane, sizeof *to);
        }
    }
}

/* The edited programs rely on the range of each slot, so what is copied is brought within it. */
static void copy_slot(move m, const stored_slot *to, const stored_slot *from) {
    float *numbers = span_column(m.to, to->column);
    bool is_stored = from && from->column != NO_COLUMN;
    if (is_stored) copy_columns(m, to->column, from->column, 1);
    for (int lane = 0; lane < m.to->count && !to->is_integer; lane++)
        numbers[lane] = (float)clamp(is_stored ? numbers[lane] : from ? from->low : 0, to->low, to->high);
}

static void copy_span(move m, const cohort *c, const emitter *was) {
    const emitter *e = c->store->emitter;
    for (int column = 0; column < e->column_count; column++)
        memset(span_column(m.to, column), 0, (size_t)m.to->count * sizeof(float));
    copy_columns(m, 0, 0, FIXED_COLUMNS);
    copy_columns(m, e->id_column, was->id_column, 1);
    for (const stored_slot *each = e->slots; each < e->slots + e->slot_count; each++) {
        if (each->column != NO_COLUMN) copy_slot(m, each, find_slot(was, each->name));
    }
    if (e->contacts_column != NO_COLUMN && was->contacts_column != NO_COLUMN)
        copy_columns(m, e->contacts_column, was->contacts_column, 1);
    copy_columns(m, e->alive_column, was->alive_column, ALIVE_COLUMNS * MIN(e->alive_listeners, was->alive_listeners));

    bool keeps_trails = e->trail_samples == was->trail_samples;
    for (int k = 0; k < e->trail_samples && e->side_column != NO_COLUMN; k++) {
        int place = 3 * (e->trail_samples + k);
        if (keeps_trails && was->side_column != NO_COLUMN)
            copy_columns(m, e->trail_column + place, was->trail_column + place, 3);
    }
    for (int k = 0; k < e->trail_samples; k++)
        copy_columns(m, e->trail_column + 3 * k, keeps_trails ? was->trail_column + 3 * k : COLUMN_POSITION, 3);
    for (int lane = 0; lane < m.to->count; lane++) {
        float *life = span_column(m.to, COLUMN_LIFE) + lane;
        if (e->longest_life != was->longest_life) *life = MIN(*life, e->longest_life);
        if (e->trail_samples && !keeps_trails)
            span_column(m.to, e->trail_start_column)[lane] = (float)(c->around->clock - birth_moment(m.to, lane));
    }
}

/* Particles on the GPU are handed over as they lie, so their columns must serve the edited programs as they are. */
static bool is_stored_alike(const emitter *e, const emitter *was) {
    bool is_alike = e->column_count == was->column_count && e->id_column == was->id_column &&
                    e->contacts_column == was->contacts_column && e->alive_listeners == was->alive_listeners &&
                    e->trail_samples == was->trail_samples && e->longest_life >= was->longest_life;
    for (const stored_slot *each = e->slots; each < e->slots + e->slot_count && is_alike; each++) {
        const stored_slot *old = find_slot(was, each->name);
        is_alike =
            each->column == NO_COLUMN || (old && old->column == each->column &&
                                          (each->is_integer || (each->low <= old->low && old->high <= each->high)));
    }
    return is_alike;
}

bool mote_store_adopt(cohort *c, cohort *from) {
    const emitter *e = c->store->emitter, *was = from->store->emitter;
    c->trails = e->trail_samples == was->trail_samples ? from->trails : (trail_clock){c->around->clock};
    if (!can_adopt(e, was) || !c->remote != !from->remote || (c->remote && !is_stored_alike(e, was))) return false;
    if (!from->living && !from->remote) return true;
    mote_land(from);
    c->mode = STEPPED;
    c->shortest_life = MIN(c->shortest_life, from->shortest_life);
    c->store->is_scaled = c->store->is_scaled || from->store->is_scaled;
    if (c->remote) c->remote->calls->take_over(c, from);
    EACH_SPAN(s, from) {
        span *made = s->living ? mote_spans_append(c, s->living, from->span_count == 1) : NULL;
        if (!made) continue;
        made->count = made->living = made->held = s->living;
        made->alive = first_lanes(s->living);
        made->next_check = -INFINITY;
        add_to_counts(c, s->living, s->living);
        copy_span((move){s, made}, c, was);
    }
    return true;
}
