/* Each is a shape one unit across and centred on the origin, or a part of one. It is wound counter-clockwise seen from
 * outside. */
#include "assets/builtin.h"

#include "assets/mesh.h"
#include "base/wide_math.h"

/* Counter-clockwise from the top left, as u and v. */
static const int quad_corners[4][2] = {{0, 0}, {0, 1}, {1, 1}, {1, 0}};

/* The right, up and outward directions of a cube's faces. */
static const signed char faces[6][3][3] = {
    {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}},  {{-1, 0, 0}, {0, 1, 0}, {0, 0, -1}}, {{0, 0, -1}, {0, 1, 0}, {1, 0, 0}},
    {{0, 0, 1}, {0, 1, 0}, {-1, 0, 0}}, {{1, 0, 0}, {0, 0, -1}, {0, 1, 0}},  {{1, 0, 0}, {0, 0, 1}, {0, -1, 0}},
};

/* `depth` is 1 for a cube's face, and 0 for one through the origin. */
static bool add_face(mote_mesh_builder *builder, const signed char axes[3][3], int depth) {
    mote_mesh_vertex corners[4] = {0};
    for (int i = 0; i < 4; i++) {
        int u = quad_corners[i][0], v = quad_corners[i][1];
        corners[i].uv[0] = (float)u;
        corners[i].uv[1] = (float)v;
        for (int k = 0; k < 3; k++) {
            corners[i].position[k] =
                (float)(axes[0][k] * (2 * u - 1) + axes[1][k] * (1 - 2 * v) + axes[2][k] * depth) / 2;
        }
    }
    return mote_mesh_add_polygon(builder, corners, 4);
}

/* A surface is a function from texture coordinates to a vertex. */
typedef mote_mesh_vertex surface(float u, float v);

/* A point of a profile, with its normal, turned about y so that the middle of the texture faces +z. */
static mote_mesh_vertex revolve(float u, float radius, float y, float outward, float upward) {
    float longitude = u < 1 ? u * (float)(2 * PI) : 0, x = wide_sin(longitude), z = wide_cos(longitude);
    return (mote_mesh_vertex){{-radius * x, y, -radius * z}, {-outward * x, upward, -outward * z}};
}

static mote_mesh_vertex sphere(float u, float v) {
    float girth = v < 1 ? wide_sin(v * (float)PI) : 0, y = wide_cos(v * (float)PI);
    return revolve(u, girth / 2, y / 2, girth, y);
}

static mote_mesh_vertex hemisphere(float u, float v) {
    return sphere(u, v / 2);
}

static mote_mesh_vertex cylinder(float u, float v) {
    return revolve(u, 0.5F, 0.5F - v, 1, 0);
}

static mote_mesh_vertex cone(float u, float v) {
    return revolve(u, v / 2, 0.5F - v, 2, 1);
}

/* A point of a flat shape that faces +z, some turns clockwise from its left. */
static mote_mesh_vertex polar(float turns, float radius) {
    float angle = turns < 1 ? turns * (float)(2 * PI) : 0;
    return (mote_mesh_vertex){{-radius * wide_cos(angle), radius * wide_sin(angle), 0}, {0, 0, 1}};
}

static mote_mesh_vertex disc(float u, float v) {
    return polar(u, (1 - v) / 2);
}

static mote_mesh_vertex ring(float u, float v) {
    return disc(u, v / 2);
}

static mote_mesh_vertex arc(float u, float v) {
    return ring(u / 2, v);
}

static mote_mesh_vertex crescent(float u, float v) {
    return arc(u, v * 3 * u * (1 - u));
}

static bool same_place(const mote_mesh_vertex *a, const mote_mesh_vertex *b) {
    return a->position[0] == b->position[0] && a->position[1] == b->position[1] && a->position[2] == b->position[2];
}

/* At a pole or a tip, two corners of a patch meet and it is a triangle. */
static bool add_surface(mote_mesh_builder *builder, surface *vertex_at, int columns, int rows) {
    for (int patch = 0; patch < columns * rows; patch++) {
        int column = patch % columns, row = patch / columns;
        mote_mesh_vertex corners[4];
        size_t count = 0;
        for (int i = 0; i < 4; i++) {
            float u = (float)(column + quad_corners[i][0]) / (float)columns;
            float v = (float)(row + quad_corners[i][1]) / (float)rows;
            mote_mesh_vertex *corner = &corners[count];
            *corner = vertex_at(u, v);
            corner->uv[0] = u, corner->uv[1] = v;
            count += !count || !(same_place(corner, corner - 1) || same_place(corner, corners));
        }
        if (!mote_mesh_add_polygon(builder, corners, count)) return false;
    }
    return true;
}

static const struct {
    const char *name;
    int face_count; /* of the cube's; or else */
    surface *vertex_at;
    int columns, rows;
} meshes[] = {
    {"cube", 6},
    {"sphere", 0, sphere, 16, 8},
    {"quad", 1},
    {"hemisphere", 0, hemisphere, 32, 8},
    {"cylinder", 0, cylinder, 32, 1},
    {"cone", 0, cone, 32, 6},
    {"disc", 0, disc, 48, 6},
    {"ring", 0, ring, 48, 3},
    {"arc", 0, arc, 32, 3},
    {"crescent", 0, crescent, 32, 3},
    {"globe", 0, sphere, 48, 24},
};

const char *mote_builtin_mesh_name(int index) {
    return index >= 0 && index < COUNT_OF(meshes) ? meshes[index].name : NULL;
}

const mote_mesh *mote_builtin_mesh(mote_assets *assets, int index, mote_error *error) {
    mote_mesh_builder builder = {assets, "a built-in mesh", error};
    bool built = add_surface(&builder, meshes[index].vertex_at, meshes[index].columns, meshes[index].rows);
    int count = meshes[index].face_count;
    for (int i = 0; i < count && built; i++) built = add_face(&builder, faces[i], count > 1);
    return mote_mesh_finish(&builder, built);
}
