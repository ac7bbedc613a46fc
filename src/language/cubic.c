#include "language/cubic.h"

#include "language/formula.h"

/* From one key to the next. With x from 0 to 1 along it, the value is first + x * (a + x * (b + x * c)). */
enum { PIECE_FIRST, PIECE_A, PIECE_B, PIECE_C, PIECE_TERMS };

typedef struct {
    node start, span;
    term terms[PIECE_TERMS];
} piece;

static term value_of(const key_list *list, int index) {
    const node *at = list->keys[MIN(MAX(index, 0), list->count - 1)];
    return (term){{at[1], at[2], at[3]}, list->components};
}

/* The time from a key to the next, which is 0 beyond the ends. */
static term span_after(graph *g, const key_list *list, int index) {
    if (index < 0 || index >= list->count - 1) return number_term(ZERO);
    return number_term(APPLY(g, OP_MAX, APPLY(g, OP_SUB, list->keys[index + 1][0], list->keys[index][0]), ZERO));
}

/* Between two chords that rise or fall together it is a harmonic mean of theirs, which cannot overshoot. At a peak it
 * is level, and at an end or a jump it follows the one chord that it has. */
static term natural_slope(const site *at, const key_list *list, int index) {
    return COMPUTE(at,
                   "let early = finite((here - last) / before); let late = finite((next - here) / after);"
                   "let share = (before + 2 * after) / (3 * (before + after));"
                   "before == 0 ? late : after == 0 ? early :"
                   "sign(early) * sign(late) > 0 ? 1 / (share / early + (1 - share) / late) : 0",
                   {"last", value_of(list, index - 1)}, {"here", value_of(list, index)},
                   {"next", value_of(list, index + 1)}, {"before", span_after(at->s->g, list, index - 1)},
                   {"after", span_after(at->s->g, list, index)});
}

/* There is one for each key. The last is level. */
static void make_pieces(const site *at, const key_list *list, const key_slopes *slopes, piece *pieces) {
    term leaving = slopes->out.count ? slopes->out : natural_slope(at, list, 0);
    for (int i = 0; i < list->count; i++) {
        key_slopes next = i + 1 < list->count ? slopes[i + 1] : (key_slopes){leaving, leaving};
        if (!next.in.count) next.in = next.out = natural_slope(at, list, i + 1);
        term span = span_after(at->s->g, list, i), *terms = pieces[i].terms;
        pieces[i] = (piece){list->keys[i][0], span.c[0], {value_of(list, i)}};
        COMPUTE(at,
                "let rise = last - first; let end = arriving * span;"
                "a = leaving * span; b = 3 * rise - 2 * a - end; c = a + end - 2 * rise;",
                GIVEN(span), GIVEN(leaving), {"arriving", next.in}, {"first", terms[PIECE_FIRST]},
                {"last", value_of(list, i + 1)}, {"a", .result = &terms[PIECE_A]}, {"b", .result = &terms[PIECE_B]},
                {"c", .result = &terms[PIECE_C]});
        leaving = next.out;
    }
}

static node pace_of(graph *g, node span) {
    return APPLY(g, OP_DIV, ONE, APPLY(g, OP_MAX, span, constant(g, 1e-30)));
}

/* Adds the change that a piece has made by `over`. */
static term add_piece(graph *g, const piece *of, node over, node pace, term sum) {
    const term *terms = of->terms;
    term made = COMBINE(g, OP_CUBIC, number_term(over), number_term(of->start), number_term(pace), terms[PIECE_A],
                        terms[PIECE_B], terms[PIECE_C], sum);
    EACH_AXIS(axis) {
        bool is_level =
            terms[PIECE_A].c[axis] == ZERO && terms[PIECE_B].c[axis] == ZERO && terms[PIECE_C].c[axis] == ZERO;
        if (is_level) made.c[axis] = sum.c[axis];
    }
    return made;
}

/* A pass over the page for each piece, with no branch or gather. */
static term add_up(graph *g, const piece *pieces, int count, node over) {
    term sum = pieces->terms[PIECE_FIRST];
    for (const piece *p = pieces; p + 1 < pieces + count; p++) {
        sum = p->span == ZERO ? COMBINE(g, OP_SELECT, number_term(APPLY(g, OP_AT_MOST, p[1].start, over)),
                                        p[1].terms[PIECE_FIRST], sum)
                              : add_piece(g, p, over, pace_of(g, p->span), sum);
    }
    return sum;
}

/* Whether its pieces are constants, and are too many to add up, or so unequal that the small would lose their digits.
 */
static bool needs_search(const graph *g, const piece *pieces, int count) {
    enum { MOST_ADDED = 12 };
    float smallest = FLT_MAX, largest = 0;
    for (const piece *p = pieces; p < pieces + count; p++) {
        if (!graph_is_constant(g, p->start)) return false;
        for (int k = 0; k < 3 * PIECE_TERMS; k++) {
            node n = p->terms[k / 3].c[k % 3];
            if (!graph_is_constant(g, n)) return false;
            float size = k < 3 ? fabsf(graph_value(g, n)) : 0;
            if (size > 0) smallest = MIN(smallest, size), largest = MAX(largest, size);
        }
    }
    return count > MOST_ADDED || largest / WIDEST_RAMP_RATIO > smallest;
}

/* Finds each particle's piece, and looks up its numbers. */
static term search(graph *g, const piece *pieces, int count, int components, node over) {
    enum { START, PACE, INDEX, TERMS };
    int rows = TERMS + components * PIECE_TERMS;
    float *table = mote_graph_take(g, (size_t)count * (size_t)rows, sizeof *table);
    if (!table) return number_term(ZERO);
#define ROW(number) (table + (size_t)(number) * (size_t)count)
    for (int i = 0; i < count; i++) {
        ROW(START)[i] = graph_value(g, pieces[i].start);
        ROW(PACE)[i] = graph_value(g, pace_of(g, pieces[i].span));
        ROW(INDEX)[i] = (float)i;
        for (int k = 0; k < rows - TERMS; k++)
            ROW(TERMS + k)[i] = graph_value(g, pieces[i].terms[k % PIECE_TERMS].c[k / PIECE_TERMS]);
    }
    node index = mote_graph_follow(g, over, (curve){count, EASE_STEP, ROW(START), ROW(INDEX)}, 0, (float)count);
    node found[TERMS + 3 * PIECE_TERMS] = {ZERO};
    for (int k = 0; k < rows; k++)
        found[k] = k == INDEX ? index : mote_graph_lookup(g, index, (lookup){count, 1, ROW(k)});
#undef ROW
    piece own = {found[START]};
    for (int k = 0; k < PIECE_TERMS; k++) {
        own.terms[k].count = components;
        EACH_AXIS(axis) own.terms[k].c[axis] = found[TERMS + axis % components * PIECE_TERMS + k];
    }
    return add_piece(g, &own, over, found[PACE], own.terms[PIECE_FIRST]);
}

/* Two samples, placed as Gauss placed them, give the exact mean of a cubic over the part of it that the stride covers.
 */
static term mean_of(const site *at, const piece *pieces, int count, node over, node stride) {
    graph *g = at->s->g;
    term mean = pieces->terms[PIECE_FIRST], length = number_term(APPLY(g, OP_MAX, stride, constant(g, 1e-9)));
    for (const piece *p = pieces; p + 1 < pieces + count; p++) {
        term samples = ZERO_VECTOR, during = ZERO_VECTOR, after = ZERO_VECTOR, sum = number_term(ZERO);
        COMPUTE(at,
                "let to = over - start + stride / 2;"
                "let first = clamp(to - stride, 0, span); let last = clamp(to, 0, span);"
                "samples = start + mix(first, last, [0.21132487, 0.78867513]);"
                "during = (last - first) / stride; after = clamp(to - span, 0, stride) / stride;",
                {"over", number_term(over)}, {"stride", length}, {"start", number_term(p->start)},
                {"span", number_term(p->span)}, RESULT(samples), RESULT(during), RESULT(after));
        for (int k = 0; k < 2; k++) sum = add_piece(g, p, samples.c[k], pace_of(g, p->span), sum);
        mean = COMPUTE(at, "mean + sum * (during / 2) + (last - first) * after", GIVEN(mean), GIVEN(sum), GIVEN(during),
                       GIVEN(after), {"first", p->terms[PIECE_FIRST]}, {"last", p[1].terms[PIECE_FIRST]});
    }
    return mean;
}

term mote_follow_cubic(const site *at, const key_list *list, const key_slopes *slopes, node over, node stride) {
    graph *g = at->s->g;
    piece *pieces = mote_borrow(at->s->c, (size_t)list->count, sizeof *pieces);
    if (!pieces) return number_term(ZERO);
    make_pieces(at, list, slopes, pieces);
    term made = stride != ZERO                         ? mean_of(at, pieces, list->count, over, stride)
                : needs_search(g, pieces, list->count) ? search(g, pieces, list->count, list->components, over)
                                                       : add_up(g, pieces, list->count, over);
    mote_give_back(at->s->c, pieces);
    return made;
}
