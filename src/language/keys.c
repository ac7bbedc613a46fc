#include "language/keys.h"

#include "language/formula.h"

term mote_follow_keys(graph *g, const key_list *list, term over) {
    const node *times = list->keys[0];
    term made = {.count = MAX(list->components, over.count)};
    EACH_AXIS(axis) {
        made.c[axis] = axis >= made.count
                           ? made.c[0]
                           : mote_graph_curve(g, over.c[axis], times, times + 1 + axis, list->count, 4, list->ease);
    }
    return made;
}

/* At 30 steps a second, samples of a curve miss its mean by under 0.5% if no change in it is quicker than `quick`. */
bool mote_changes_quickly(const graph *g, const key_list *list, float seconds_per_unit) {
    enum { MOST_KEYS = 32 };
    const float quick = 0.25F;
    key *keys = list->keys;
    for (int i = 1; i < list->count && list->count <= MOST_KEYS; i++) {
        if (list->ease != EASE_CUBIC && memcmp(keys[i] + 1, keys[i - 1] + 1, 3 * sizeof(node)) == 0) continue;
        float length = graph_at(g, keys[i][0])->low - graph_at(g, keys[i - 1][0])->high;
        if (list->ease == EASE_STEP || !(length * seconds_per_unit >= quick)) return true;
    }
    return false;
}

/* How much of a change, which begins at `start` and takes `span`, has been made, as a mean over the stride. */
static const char mean_share[] = "let to = over - start + stride / 2;"
                                 "let first = clamp(to - stride, 0, span); let last = clamp(to, 0, span);"
                                 "let t = (first + last) / max(2 * span, 1e-30);"
                                 "let during = span > 0 ? (last - first) * (is_smooth ? t * t * (3 - 2 * t) : t) : 0;"
                                 "(during + clamp(to - span, 0, stride)) / stride";

term mote_mean_of_keys(const site *at, const key_list *list, term over, node stride) {
    graph *g = at->s->g;
    key *keys = list->keys;
    stride = APPLY(g, OP_MAX, stride, constant(g, 1e-9));
    term mean = {{keys[0][1], keys[0][2], keys[0][3]}, list->components};
    for (int i = 1; i < list->count; i++) {
        node end = keys[i][0], start = list->ease == EASE_STEP ? end : keys[i - 1][0];
        node span = start == end ? ZERO : APPLY(g, OP_SUB, end, start);
        term share =
            COMPUTE(at, mean_share, GIVEN(over), {"stride", number_term(stride)}, {"start", number_term(start)},
                    {"span", number_term(span)}, {"is_smooth", truth_term(list->ease == EASE_SMOOTH)});
        EACH_AXIS(axis) {
            if (keys[i][1 + axis] == keys[i - 1][1 + axis]) continue;
            node change = APPLY(g, OP_SUB, keys[i][1 + axis], keys[i - 1][1 + axis]);
            mean.c[axis] = APPLY(g, OP_ADD, APPLY(g, OP_MUL, change, share.c[0]), mean.c[axis]);
        }
    }
    return mean;
}
