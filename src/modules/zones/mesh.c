#include "language/objects.h"
#include "modules/module.h"
#include "modules/weights.h"

static const field fields[] = {
    {"mesh", MESH, "A mesh file, or a built-in mesh."},
    {"scale", VECTOR, "Multiplies the mesh.", .fallback = "1", AT_LEAST(0)},
    {"speed", NUMBER, "Adds a velocity along the normal.", .fallback = "0", .unit = "units/s"},
    END_OF_FIELDS,
};

enum { CORNER_NUMBERS = 6, TRIANGLE_NUMBERS = 3 * CORNER_NUMBERS };

/* Each triangle's row is the position and normal of its corners, and its weight is its area. */
static double describe_triangle(const void *source, int index, float *row) {
    const mote_mesh *mesh = source;
    double edges[2][3], normal[3];
    for (size_t corner = 0; corner < 3; corner++) {
        memcpy(row + corner * CORNER_NUMBERS, &mesh->vertices[mesh->indices[3 * (size_t)index + corner]],
               CORNER_NUMBERS * sizeof *row);
    }
    for (int edge = 0; edge < 2; edge++) {
        EACH_AXIS(axis) edges[edge][axis] = (double)row[(edge + 1) * CORNER_NUMBERS + axis] - row[axis];
    }
    cross3(edges[0], edges[1], normal);
    return normalize3(normal);
}

static void build(module_run *run) {
    compilation *c = run->at.s->c;
    static const char *const names[] = {"first", "first_normal", "second", "second_normal", "third", "third_normal"};
    const mote_node *source = mote_text(c, run->at.object, "mesh");
    mote_error error;
    const mote_mesh *mesh = source ? mote_assets_mesh(&c->assets, source->string, &error) : NULL;
    if (source && !mesh) refuse_asset(c, source, &error);
    node row[TRIANGLE_NUMBERS] = {0};
    if (mesh) {
        weighted_rows triangles = {mesh, mesh->index_count / 3, TRIANGLE_NUMBERS, describe_triangle, "has no area"};
        mote_pick_row(&run->at, source, &triangles, row);
    }
    for (size_t i = 0; i < 6; i++)
        BIND(&run->names, {names[i], vector_term(row[3 * i], row[3 * i + 1], row[3 * i + 2])});
}

const module_type mote_mesh_zone_type = {
    .name = "mesh",
    .help = "The surface of a mesh.",
    .fields = fields,
    .build = build,
    .code = "let outer = sqrt(chance(1));"
            "point = mix(first, mix(second, third, chance(2)), outer) * scale;"
            "let smooth = mix(first_normal, mix(second_normal, third_normal, chance(2)), outer);"
            "velocity += speed * normalize(smooth * [scale.y * scale.z, scale.x * scale.z, scale.x * scale.y]);",
};
