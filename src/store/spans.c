#include "store/spans.h"

#include "store/early.h"
#include "store/forecast.h"
#include "store/store.h"

static int columns_of(const store *st) {
    return st->emitter->column_count;
}

/* A page starts cleared. What another layout had left there could be denormal, which slows some processors. */
static float *take_page(const store *st, int stride) {
    size_t bytes = (size_t)columns_of(st) * (size_t)stride * sizeof(float);
    float *page = mote_slabs_take(&st->shop->slabs, bytes);
    return page ? memset(page, 0, bytes) : NULL;
}

static int capacity_for(int count) {
    int capacity = BLOCK;
    while (capacity < PAGE && capacity < count) capacity *= 2;
    return capacity;
}

static shelf *shelf_for(store *st, int capacity) {
    shelf *found = st->shelves;
    for (; capacity > BLOCK; capacity /= 2) found++;
    return found;
}

/* Moves a seated cohort's particles to a seat of a shared shelf. */
static void move_to_seat(cohort *c, shelf *on, uint32_t seat) {
    span from = *c->spans;
    size_t lane = (size_t)seat * (size_t)from.capacity;
    c->spans->data = on->pages.items[lane / PAGE] + lane % PAGE;
    c->spans->stride = (int16_t)on->stride;
    copy_lanes(c->spans, 0, &from, 0, from.count + c->early, columns_of(c->store));
    c->seat = seat;
    on->seats.items[seat] = c;
}

/* Moves one page of a shared shelf to fresh memory. */
static bool replace_page(store *st, shelf *on, size_t page, int stride) {
    float *old = on->pages.items[page], *fresh = take_page(st, stride);
    if (!fresh) return false;
    on->pages.items[page] = fresh;
    on->stride = stride;
    size_t seats = (size_t)PAGE / BLOCK >> (on - st->shelves);
    for (size_t seat = page * seats; seat < MIN((page + 1) * seats, on->seats.count); seat++)
        move_to_seat(on->seats.items[seat], on, (uint32_t)seat);
    mote_slabs_return(&st->shop->slabs, old);
    return true;
}

/* Makes sure that a shared shelf's pages reach one seat further. */
static bool extend_shelf(store *st, shelf *on, int capacity) {
    size_t lanes = (on->seats.count + 1) * (size_t)capacity;
    if (lanes <= on->pages.count * (size_t)on->stride) return true;
    if (on->pages.count && on->stride < PAGE) return replace_page(st, on, 0, 2 * on->stride);
    if (!array_reserve(&st->shop->recycler.allocator, &on->pages, on->pages.count + 1)) return false;
    if (!on->pages.count) on->stride = capacity;
    float *page = take_page(st, on->stride);
    if (page) on->pages.items[on->pages.count++] = page;
    return page != NULL;
}

/* Seats a cohort on a shelf, and returns an empty span there. It has no data if memory has run out. */
static span take_seat(cohort *c, int capacity) {
    store *st = c->store;
    shelf *on = shelf_for(st, capacity);
    span made = {.next_check = INFINITY, .stride = PAGE, .capacity = (int16_t)capacity};
    if (!array_reserve(&st->shop->recycler.allocator, &on->seats, on->seats.count + 1)) return made;
    if (capacity == PAGE) {
        made.data = take_page(st, PAGE);
    } else if (extend_shelf(st, on, capacity)) {
        size_t lane = on->seats.count * (size_t)capacity;
        made.data = on->pages.items[lane / PAGE] + lane % PAGE;
        made.stride = (int16_t)on->stride;
    }
    if (!made.data) return made;
    c->seat = (uint32_t)on->seats.count;
    on->seats.items[on->seats.count++] = c;
    return made;
}

/* Gives up a seat and its span. The cohort in the last seat takes it, so that the shelf has no gaps. */
static void leave_seat(store *st, uint32_t seat, const span *left) {
    shelf *on = shelf_for(st, left->capacity);
    cohort *last = on->seats.items[--on->seats.count];
    bool is_shared = left->capacity < PAGE;
    if (seat < on->seats.count && is_shared) {
        move_to_seat(last, on, seat);
    } else if (seat < on->seats.count) {
        last->seat = seat;
        on->seats.items[seat] = last;
    }
    if (!is_shared) {
        mote_slabs_return(&st->shop->slabs, left->data);
    } else if (on->seats.count * (size_t)left->capacity % PAGE == 0) {
        mote_slabs_return(&st->shop->slabs, on->pages.items[--on->pages.count]);
    }
}

/* Adds all of `from`, holes too, to the end of `to`. */
static void absorb(span *to, const span *from, int columns) {
    copy_lanes(to, to->count, from, 0, from->count, columns);
    for (int lane = 0; lane < from->count; lane += BLOCK) {
        int block = (to->count + lane) / BLOCK;
        unsigned bits = (unsigned)from->alive.blocks[lane / BLOCK] << (to->count % BLOCK);
        to->alive.blocks[block] |= (uint16_t)bits;
        if (bits >> BLOCK) to->alive.blocks[block + 1] |= (uint16_t)(bits >> BLOCK);
    }
    to->count = (int16_t)(to->count + from->count);
    to->living = (int16_t)(to->living + from->living);
    to->held = (int16_t)(to->held + from->held);
    to->next_check = MIN(to->next_check, from->next_check);
}

/* Moves a cohort of one span to the shelf of another capacity. */
static bool change_seat(cohort *c, int capacity) {
    forget_deaths(c);
    forget_early_births(c);
    uint32_t old_seat = c->seat;
    span old = *c->spans, fresh = take_seat(c, capacity);
    if (!fresh.data) return false;
    absorb(&fresh, &old, columns_of(c->store));
    *c->spans = fresh;
    leave_seat(c->store, old_seat, &old);
    return true;
}

/* Moves the list of spans to one that holds `capacity`. */
static bool resize_list(cohort *c, uint32_t capacity) {
    const mote_allocator *allocator = &c->store->shop->recycler.allocator;
    span *fresh = capacity == 1 ? &c->only : mote_allocate(allocator, capacity * sizeof *fresh);
    if (!fresh) return false;
    if (fresh == c->spans) return true;
    memcpy(fresh, c->spans, c->span_count * sizeof *fresh);
    if (c->spans != &c->only) mote_free(allocator, c->spans);
    c->spans = fresh;
    c->span_capacity = capacity;
    return true;
}

span *mote_spans_append(cohort *c, int wanted, bool is_only) {
    workshop *shop = c->store->shop;
    if (!shop_reserve(shop, &shop->jobs, shop->span_count + 1) ||
        (c->span_count == c->span_capacity && !resize_list(c, c->span_count * 3 / 2 + 4))) {
        return NULL;
    }
    span made = c->span_count ? (span){take_page(c->store, PAGE), INFINITY, PAGE, PAGE}
                              : take_seat(c, is_only ? capacity_for(wanted) : PAGE);
    if (!made.data) return NULL;
    shop->span_count++;
    c->spans[c->span_count] = made;
    return &c->spans[c->span_count++];
}

span *mote_spans_make_room(cohort *c, int wanted) {
    if (!c->span_count) return mote_spans_append(c, wanted, true);
    span *last = &c->spans[c->span_count - 1];
    if (last->capacity == PAGE) return last->count < PAGE ? last : mote_spans_append(c, wanted, false);
    return last->count + wanted <= last->capacity || change_seat(c, capacity_for(last->count + wanted)) ? last : NULL;
}

void mote_spans_recount(cohort *c) {
    int living = 0, held = 0;
    EACH_SPAN(s, c) living += s->living, held += s->held;
    add_to_counts(c, living - c->living, held - c->held);
}

void mote_store_clear(cohort *c) {
    workshop *shop = c->store->shop;
    forget_deaths(c);
    forget_early_births(c);
    shop->span_count -= c->span_count;
    while (c->span_count > 1) mote_slabs_return(&shop->slabs, c->spans[--c->span_count].data);
    if (c->span_count) leave_seat(c->store, c->seat, c->spans);
    c->span_count = 0;
    resize_list(c, 1);
    add_to_counts(c, -c->living, -c->held);
    c->shortest_life = c->store->emitter->shortest_life;
}

static void join_pages(cohort *c) {
    workshop *shop = c->store->shop;
    uint32_t kept = 0;
    EACH_SPAN(next, c) {
        span *before = kept ? &c->spans[kept - 1] : NULL;
        bool fits = before && before->count + next->count <= PAGE;
        if (next->held && !fits) {
            if (next != &c->spans[kept]) c->spans[kept] = *next;
            kept++;
            continue;
        }
        if (next->held) absorb(before, next, columns_of(c->store));
        mote_slabs_return(&shop->slabs, next->data);
    }
    shop->span_count -= c->span_count - kept;
    c->span_count = kept;
}

void mote_spans_tidy(cohort *c) {
    mote_spans_recount(c);
    if (!c->held) {
        mote_store_clear(c);
        return;
    }
    if (c->span_count > 1) join_pages(c);
    /* A few survivors of a crowd move to a small seat, unless more are on their way. */
    bool is_sparse = c->span_count == 1 && c->spans->capacity > 2 * BLOCK && c->spans->count * 8 <= c->spans->capacity;
    if (is_sparse && !c->store->shop->memory.has_run_out) change_seat(c, capacity_for(c->spans->count));
}

static void repack_cohort(cohort *c) {
    resize_list(c, c->span_count);
    EACH_SPAN(s, c) {
        span old = *s;
        float *fresh = s->capacity == PAGE ? take_page(c->store, PAGE) : NULL;
        if (!fresh) return;
        s->data = fresh;
        copy_lanes(s, 0, &old, 0, old.count, columns_of(c->store));
        mote_slabs_return(&c->store->shop->slabs, old.data);
    }
}

void mote_store_repack(store *st) {
    const mote_allocator *allocator = &st->shop->recycler.allocator;
    EACH_COHORT(seat, st) repack_cohort(*seat);
    for (shelf *on = st->shelves; on < st->shelves + SHELVES; on++) {
        for (size_t page = 0; page < on->pages.count; page++) replace_page(st, on, page, on->stride);
        array_trim(allocator, &on->seats, on->seats.count);
        array_trim(allocator, &on->pages, on->pages.count);
    }
}
