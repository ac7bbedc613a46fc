#include "compile/figure.h"

#include "language/fields.h"
#include "language/objects.h"
#include "language/spaces.h"

/* A value of the draw; or its default, if the key means nothing to this type. */
static term value_of(const site *at, const drawing_plan *draw, const char *key) {
    const field *of = mote_draw_field(key, (int)draw->made->type);
    term given = mote_read_field(at, of);
    return field_applies_to(of, (int)draw->made->type) ? given : mote_read_field(&(site){at->s}, of);
}

static term width_factor(const site *at, const drawing_plan *draw) {
    term size = number_term(value_of(at, draw, "size").c[0]);
    return draw->made->kind == MOTE_BATCH_STRIPS ? COMBINE(at->s->g, OP_MUL, size, value_of(at, draw, "width")) : size;
}

/* The greatest that the factor gets along a strip: its known bound if it has one, and otherwise the greatest of a few
 * even samples. */
static term greatest_width_factor(const site *at, const drawing_plan *draw, term factor) {
    enum { STEPS = 8 };
    stage *s = at->s;
    const node along = s->along;
    term most = number_term(ZERO);
    for (int step = 0; along != NO_NODE && step <= STEPS; step++) {
        s->along = constant(s->g, (double)step / STEPS);
        term here = width_factor(at, draw);
        s->along = along;
        if (here.c[0] == factor.c[0]) return factor;
        if (graph_range(s->g, factor.c[0]).high < LARGEST_SIZE)
            return constant_term(s->g, graph_range(s->g, factor.c[0]).high);
        most = COMBINE(s->g, OP_MAX, most, here);
    }
    return along == NO_NODE ? factor : most;
}

static term sized(graph *g, node size, term factor) {
    return mote_limit(g, COMBINE(g, OP_MUL, number_term(size), factor), 0, LARGEST_SIZE);
}

figure mote_measure_figure(stage *s, const drawing_plan *draw, const appearance *shown, int index) {
    graph *g = s->g;
    const site at = {s, draw->object, (uint32_t)index};
    s->along = draw->made->kind == MOTE_BATCH_STRIPS ? mote_graph_leaf(g, OP_LANE, 0, 0, 1) : NO_NODE;
    mote_enter_space(s, SPACE_LOCAL);
    term size = value_of(&at, draw, "size"), stretch = value_of(&at, draw, "stretch"),
         range = value_of(&at, draw, "range");
    term tile = value_of(&at, draw, "tile"), factor = width_factor(&at, draw),
         most = greatest_width_factor(&at, draw, factor);
    term alpha = mote_read_alpha(&at, mote_field_named(mote_draw_fields, "color"));
    figure made = {draw, shown, .repeats = number_term(ZERO)};
    made.color = COMBINE(g, OP_MUL, shown->color, value_of(&at, draw, "color"));
    made.opacity = COMBINE(g, OP_MUL, shown->opacity, COMBINE(g, OP_MUL, value_of(&at, draw, "opacity"), alpha));
    made.intensity = draw->has_own_intensity ? value_of(&at, draw, "intensity") : number_term(ONE);
    mote_enter_space(s, SPACE_SCENE);

    made.width = sized(g, shown->size.c[0], factor);
    made.widest = sized(g, shown->size.c[0], most);
    made.depth = sized(g, shown->size.c[2], number_term(size.c[2]));
    made.height = mote_limit(g,
                             COMPUTE(&at, "plain + stretch * length(heading)",
                                     {"plain", sized(g, shown->size.c[1], number_term(size.c[1]))}, GIVEN(stretch),
                                     {"heading", shown->heading}),
                             0, LARGEST_SIZE);
    if (draw->made->is_tiled) made.repeats = COMPUTE(&at, "1 / (tile * unit)", GIVEN(tile));
    if (draw->made->type == DRAW_LIGHT)
        made.width = sized(g, range.c[0], compute(&at, "unit")), made.height = made.intensity;
    return made;
}
