#include "base/hash.h"
#include "modules/module.h"

static const field fields[] = {
    {"points", POINTS, "The corners, in order.", .unit = "units"},
    {"closed", BOOLEAN, "Joins the last point to the first.", .fallback = "false"},
    END_OF_FIELDS,
};

/* A curve through the corners, over the length of the route so far. */
static void build(builder *b, const module_type *type) {
    static const field corner = {"points", VECTOR};
    (void)type;
    graph *g = &b->graph;
    const mote_node *list = mote_node_member(b->object, "points"), *point = list->first;
    if (!mote_expect_list(b, list, MAX_KEYS, "points")) return;
    if (!point) {
        refuse(b, list, "a route needs at least one point");
        return;
    }
    int count = list->count + (mote_code(b, "closed").c[0] == ONE);
    node(*keys)[4] = mote_allocate_zeroed(&b->options->allocator, (size_t)count, sizeof *keys);
    if (!keys) {
        g->out_of_memory = true;
        return;
    }
    for (int i = 0; i < count; i++, point = point ? point->next : NULL) {
        term at = point ? mote_value(b, point, &corner, hash_join(b->salt, (uint32_t)i))
                        : vector_term(keys[0][1], keys[0][2], keys[0][3]);
        memcpy(keys[i] + 1, at.c, sizeof at.c);
        if (i == 0) continue;
        EACH_AXIS(axis) at.c[axis] = APPLY(g, OP_SUB, at.c[axis], keys[i - 1][1 + axis]);
        node squared = APPLY(g, OP_DOT, at.c[0], at.c[1], at.c[2], at.c[0], at.c[1], at.c[2]);
        keys[i][0] = APPLY(g, OP_ADD, keys[i - 1][0], APPLY(g, OP_SQRT, squared));
    }
    node distance = APPLY(g, OP_MUL, mote_code(b, "along").c[0], keys[count - 1][0]);
    term found = {.count = 3};
    EACH_AXIS(axis) found.c[axis] = mote_graph_curve(g, distance, *keys, *keys + 1 + axis, count, 4, EASE_LINEAR);
    mote_define(b, "point", found);
    mote_free(&b->options->allocator, keys);
}

const module_type mote_route_zone_type = {
    .name = "route",
    .help = "A chain of straight lines.",
    .fields = fields,
    .build = build,
    .takes_along = true,
};
