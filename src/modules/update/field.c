#include "assets/grids.h"
#include "language/objects.h"
#include "modules/module.h"

static const field fields[] = {
    {"grid", GRID, "An .fga file of vectors, which also gives the box that they fill."},
    {"strength", NUMBER, "Multiplies the grid's vectors.", .fallback = "1"},
    {"center", VECTOR, "Moves the box.", .fallback = "[0, 0, 0]", .unit = "units"},
    ROTATION_FIELD,
    {"scale", VECTOR, "Multiplies the box, and leaves its vectors as they are.", .fallback = "1", AT_LEAST(0)},
    END_OF_FIELDS,
};

static void build(module_run *run) {
    compilation *c = run->at.s->c;
    graph *g = &c->graph;
    static float nothing[4];
    static const vector_grid empty = {{1, 1, 1}, {0}, {1, 1, 1}, nothing};
    const mote_node *source = mote_text(c, run->at.object, "grid");
    mote_error error;
    const vector_grid *grid = source ? mote_assets_vectors(&c->assets, source->string, &error) : NULL;
    if (source && !grid) refuse_asset(c, source, &error);
    if (!grid) grid = &empty;

    const int *sides = grid->sides;
    BIND(&run->names, {"low", mote_constant_vector(g, grid->low)}, {"high", mote_constant_vector(g, grid->high)},
         {"sides", vector_term(constant(g, sides[0]), constant(g, sides[1]), constant(g, sides[2]))});
    term place = mote_run_code(&run->at,
                               "let own_x = turned([1, 0, 0], rotation); let own_y = turned([0, 1, 0], rotation);"
                               "let own_z = cross(own_x, own_y); let offset = position - center;"
                               "let own = [dot(offset, own_x), dot(offset, own_y), dot(offset, own_z)] * (1 / scale);"
                               "(own - low) * (sides / (high - low)) - 0.5",
                               &run->names);
    term push = {.count = 3};
    int cells = (int)grid_cells(sides);
    EACH_AXIS(axis) {
        lookup component = {cells + 1, 1, grid->values + (size_t)axis * (size_t)cells, {sides[0], sides[1], sides[2]}};
        push.c[axis] = mote_graph_grid(g, place.c, component);
    }
    BIND(&run->names, GIVEN(push));
    run->at.s->call_cost += 32;
}

const module_type mote_vector_field_type = {
    .name = "field",
    .help = "Accelerates by a grid of vectors, and by nothing outside its box.",
    .fields = fields,
    .phase = PHASE_FORCE,
    .build = build,
    .code = "let is_inside = dot((own >= low) * (own <= high), [1, 1, 1]) > 2.5;"
            "acceleration += (own_x * push.x + own_y * push.y + own_z * push.z) * (is_inside ? strength : 0);",
};
