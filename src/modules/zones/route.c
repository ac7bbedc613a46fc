#include "base/hash.h"
#include "language/keys.h"
#include "language/objects.h"
#include "language/values.h"
#include "modules/module.h"

static const field fields[] = {
    {"points", POINTS, "The corners, in order.", .unit = "units"},
    {"closed", BOOLEAN, "Joins the last point to the first.", .fallback = "false"},
    END_OF_FIELDS,
};

/* The keys of a curve through the corners, over the length of the route so far. */
static void read_corners(const site *at, const mote_node *list, const key_list *route) {
    static const field corner = {"points", VECTOR};
    graph *g = at->s->g;
    const mote_node *point = list->first;
    term first = ZERO_VECTOR, last = first;
    for (int i = 0; i < route->count; i++, point = point ? point->next : NULL) {
        term next = point ? mote_value(at, point, &corner, hash_join(at->salt, (uint32_t)i)) : first;
        memcpy(route->keys[i] + 1, next.c, sizeof next.c);
        if (i == 0) {
            first = next;
        } else {
            node length = mote_length(g, COMBINE(g, OP_SUB, next, last)).c[0];
            route->keys[i][0] = APPLY(g, OP_ADD, route->keys[i - 1][0], length);
        }
        last = next;
    }
}

static term follow_route(const module_run *run) {
    compilation *c = run->at.s->c;
    const mote_node *list = mote_node_member(run->at.object, "points");
    if (!mote_expect_list(c, list, MAX_KEYS, "points")) return ZERO_VECTOR;
    if (!list->count) {
        refuse(c, list, "a route needs at least one point");
        return ZERO_VECTOR;
    }
    key_list route = {.count = list->count + field_is_true(run, "closed"), .components = 3, .ease = EASE_LINEAR};
    route.keys = mote_borrow(c, (size_t)route.count, sizeof(key));
    if (!route.keys) return ZERO_VECTOR;
    read_corners(&run->at, list, &route);
    node distance = APPLY(&c->graph, OP_MUL, field_value(run, "along").c[0], route.keys[route.count - 1][0]);
    term found = mote_follow_keys(&c->graph, &route, number_term(distance));
    mote_give_back(c, route.keys);
    return found;
}

static void build(module_run *run) {
    BIND(&run->names, {"on_route", follow_route(run)});
}

const module_type mote_route_zone_type = {
    .name = "route",
    .help = "A chain of straight lines.",
    .fields = fields,
    .build = build,
    .takes_along = true,
    .code = "point = on_route;",
};
