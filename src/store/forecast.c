#include "store/forecast.h"

enum { FEWEST_WORTH_FORESEEING = 4, MOST_FOUND = 24 };

/* The seconds within which about `count` should die. A short time keeps a key's error within the doubt. */
static float horizon_for(const cohort *c, int count) {
    const emitter *e = c->store->emitter;
    return (e->shortest_life + e->longest_life) / 2 * MIN((float)count / (float)c->spans->living, 0.25F);
}

/* Fills `keys` for a set of the first lanes, and leaves the greatest key in the rest. */
static void make_keys(const cohort *c, uint64_t lanes, int32_t keys[MOST_FOUND]) {
    const span *s = c->spans;
    for (int i = 0; i < MOST_FOUND; i++) keys[i] = INT32_MAX;
    for (; lanes; lanes &= lanes - 1) {
        int lane = lowest_bit(lanes);
        float left = span_column(s, COLUMN_LIFE)[lane] - age_in_lane(c, s, lane);
        *keys++ = (int32_t)(float_bits(left) & ~(uint32_t)FORESEEN_LANE) | lane;
    }
}

/* It counts the smaller keys, which takes no branch, where a sort would guess wrong once for each. */
static int rank_of(int32_t key, const int32_t keys[MOST_FOUND]) {
    int rank = 0;
    for (int i = 0; i < MOST_FOUND; i++) rank += keys[i] < key;
    return rank;
}

void mote_foresee_deaths(worker *w, cohort *c) {
    span *s = c->spans;
    const emitter *e = c->store->emitter;
    /* The death after these brings a check anyway, to close the holes. */
    int wanted = most_holes(s) - (s->count - s->held);
    /* A shortest life of 0 may mean that the host has given lives, which could be longer than the doubt allows for. */
    if (wanted < FEWEST_WORTH_FORESEEING || !(c->shortest_life > 0) || !is_finite(e->longest_life) ||
        calls_host(w->shop, e) || wanted_events(c) & MOTE_EVENT_DEATH)
        return;
    float horizon = horizon_for(c, wanted + wanted / 3);
    lane_set lasting = s->alive;
    float beyond = w->shop->kernels->expire(&w->machine, c->around->inputs + INSTANCE_CLOCK, -horizon,
                                            c->shortest_life - horizon, &lasting);
    uint64_t doomed = four_blocks(s->alive.blocks) ^ four_blocks(lasting.blocks);
    int found = count_bits(doomed);
    if (found > MOST_FOUND || found != s->living - lane_set_count(&lasting, s->count)) return;

    int32_t keys[MOST_FOUND], in_order[MOST_FOUND];
    make_keys(c, doomed, keys);
    for (int i = 0; i < found; i++) in_order[rank_of(keys[i], keys)] = keys[i];
    c->foreseen = (uint8_t)MIN(found, MOST_FORESEEN);
    for (int i = 0; i < c->foreseen; i++) c->deaths.keys[c->foreseen - i] = (uint32_t)in_order[i];
    c->deaths.keys[0] = float_bits(INFINITY);
    c->deaths.from = c->around->clock;
    float unforeseen = found > MOST_FORESEEN ? bits_float((uint32_t)in_order[MOST_FORESEEN]) : horizon + beyond;
    s->next_check = c->deaths.from + unforeseen - doubt_of(e);
}
