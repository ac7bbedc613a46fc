/* Stores and cohorts as wholes: opening them, moving them and saving them. */
#include "store/store.h"

#include "store/early.h"
#include "store/remote.h"
#include "store/spans.h"

static uint32_t parent_bits(const int *inputs, int count) {
    uint32_t bits = 0;
    for (int i = 0; i < count; i++) {
        if (inputs[i] % SOURCES == FROM_PARENT && inputs[i] / SOURCES < STATE_VARIABLES)
            bits |= 1U << inputs[i] / SOURCES;
    }
    return bits;
}

/* An event keeps only what some child reads of its particle. */
static void note_inheritance(store *stores, const emitter *child) {
    const emission *emit = &child->emit;
    for (const trigger *from = emit->triggers; from && from < emit->triggers + emit->trigger_count; from++) {
        store *parent = &stores[from->parent];
        const program *count = from->count.varying;
        parent->inherited |= 7U << SLOT_POSITION | parent_bits(child->init.lanes, child->init.lane_count);
        if (count) parent->inherited |= parent_bits(count->inputs, count->input_count);
        if (child->parent_variables) parent->passes_variables = true;
    }
}

void mote_stores_open(store *stores, workshop *shop, const mote_effect *effect) {
    for (int i = 0; i < effect->info.emitter_count; i++) stores[i] = (store){&effect->emitters[i], shop};
    for (int i = 0; i < effect->info.emitter_count; i++) note_inheritance(stores, &effect->emitters[i]);
}

void mote_store_close(store *st) {
    for (shelf *on = st->shelves; on < st->shelves + SHELVES; on++) {
        array_free(&st->shop->recycler.allocator, &on->seats);
        array_free(&st->shop->recycler.allocator, &on->pages);
    }
}

void mote_store_join(store *st, cohort *c, surroundings *around) {
    *c = (cohort){
        .store = st,
        .around = around,
        .sources = {[FROM_INSTANCE] = around->inputs,
                    [FROM_EMITTER] = c->inputs,
                    [FROM_PARAMETERS] = around->parameters,
                    [FROM_SWEEP] = around->sweep},
        .spans = &c->only,
        .span_capacity = 1,
        .shortest_life = st->emitter->shortest_life,
    };
}

void mote_store_leave(cohort *c) {
    if (c->remote) c->remote->calls->release(c);
    mote_store_clear(c);
}

void mote_store_restart(cohort *c, uint32_t seed) {
    if (c->remote) c->remote->calls->clear(c);
    mote_store_clear(c);
    memset(c->inputs, 0, sizeof c->inputs);
    c->inputs[EMITTER_SEED] = bits_float(seed);
    c->trails = (trail_clock){0};
    c->mode = STEPPED;
    mote_store_review(c);
}

bool mote_store_has_mortals(const cohort *c) {
    const emitter *e = c->store->emitter;
    if (c->remote) return c->remote->calls->has_mortals(c);
    if (c->held > c->living) return true;
    if (c->shortest_life == INFINITY && !e->can_kill) return false;
    EACH_SPAN(s, c) {
        const float *life = span_column(s, COLUMN_LIFE);
        for (int lane = s->count - 1; lane >= 0; lane--) {
            if (life[lane] < INFINITY && lane_set_has(&s->alive, lane)) return true;
        }
    }
    return false;
}

static void shift_places(const span *s, int first_column, int places, const double shift[3]) {
    for (int k = 0; k < 3 * places; k++) {
        float *column = span_column(s, first_column + k);
        for (int lane = 0; lane < s->count; lane++) column[lane] = (float)(column[lane] + shift[k % 3]);
    }
}

void mote_store_shift(cohort *c, const double shift[3]) {
    const emitter *e = c->store->emitter;
    forget_early_births(c);
    if (e->is_local) return;
    if (c->remote) c->remote->calls->shift(c, shift);
    EACH_SPAN(s, c) {
        shift_places(s, COLUMN_POSITION, 1, shift);
        shift_places(s, e->trail_column, e->trail_samples, shift);
        shift_places(s, e->follow_column + FOLLOW_PLACE, e->follows_parent, shift);
    }
}

/* Checks what has been read of a span, and gives it a place in the cohort. */
static span *adopt_span(cohort *c, archive *a, const span *read, bool is_only) {
    if (!archive_is_sound(a, read->held > 0 && read->held <= read->count && read->count <= PAGE)) return NULL;
    lane_set possible = first_lanes(read->count);
    for (int block = 0; block < PAGE_BLOCKS; block++)
        archive_is_sound(a, !(read->alive.blocks[block] & ~possible.blocks[block]));
    int living = lane_set_count(&read->alive, PAGE);
    if (!archive_is_sound(a, c->store->emitter->trail_samples ? living <= read->held : living == read->held))
        return NULL;
    span *made = mote_spans_append(c, read->count, is_only);
    if (!archive_has_memory(a, made != NULL) || !made) return NULL;
    *made = (span){made->data,  -INFINITY,       made->stride, made->capacity,
                   read->count, (int16_t)living, read->held,   read->alive};
    add_to_counts(c, living, read->held);
    c->store->is_scaled = true;
    return made;
}

static void archive_motion(cohort *c, archive *a) {
    const emitter *e = c->store->emitter;
    bool flies = c->mode == IN_FREE_FLIGHT;
    archive_flag(a, &flies);
    archive_value(a, c->inputs);
    archive_value(a, c->shortest_life);
    if (a->from && archive_is_sound(a, !flies || e->can_fly)) c->mode = flies ? IN_FREE_FLIGHT : STEPPED;
    if (!e->trail_samples) return;
    trail_clock *trails = &c->trails;
    archive_value(a, trails->last);
    archive_value(a, trails->interval);
    archive_value(a, trails->length);
    archive_value(a, trails->newest);
    archive_is_sound(a, is_within(trails->newest, 0, e->trail_samples - 1) &&
                            is_within(trails->last, 0, c->around->clock + 1) && is_within(trails->interval, 0, 1e6));
}

void mote_store_archive(cohort *c, archive *a) {
    archive_motion(c, a);
    uint32_t count = c->span_count;
    archive_value(a, count);
    for (uint32_t i = 0; i < count && !a->fault; i++) {
        span read = {0}, *s = a->from ? &read : &c->spans[i];
        archive_value(a, s->count);
        archive_value(a, s->held);
        archive_value(a, s->alive);
        if (a->from) s = adopt_span(c, a, &read, count == 1);
        for (int column = 0; s && column < c->store->emitter->column_count; column++)
            archive_bytes(a, span_column(s, column), (size_t)s->count * sizeof(float));
    }
}
