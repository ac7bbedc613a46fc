/* Each is one unit across, centred on the origin, and wound counter-clockwise seen from outside. */
#include "assets/builtin.h"

#include "assets/mesh.h"
#include "base/wide_math.h"

enum { MERIDIANS = 16, PARALLELS = 8 };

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

static bool add_cube(mote_mesh_builder *builder) {
    for (int i = 0; i < COUNT_OF(faces); i++) {
        if (!add_face(builder, faces[i], 1)) return false;
    }
    return true;
}

static bool add_quad(mote_mesh_builder *builder) {
    return add_face(builder, faces[0], 0);
}

/* The middle of the texture faces +z. */
static mote_mesh_vertex sphere_vertex(int meridian, int parallel) {
    float longitude = (float)(meridian % MERIDIANS) * (float)(2 * PI / MERIDIANS);
    float from_pole = (float)parallel * (float)(PI / PARALLELS);
    float girth = parallel == PARALLELS ? 0 : wide_sin(from_pole);
    float x = -girth * wide_sin(longitude), y = wide_cos(from_pole), z = -girth * wide_cos(longitude);
    return (mote_mesh_vertex){
        {x / 2, y / 2, z / 2}, {x, y, z}, {(float)meridian / MERIDIANS, (float)parallel / PARALLELS}};
}

static bool add_sphere(mote_mesh_builder *builder) {
    for (int patch = 0; patch < MERIDIANS * PARALLELS; patch++) {
        int meridian = patch % MERIDIANS, parallel = patch / MERIDIANS;
        mote_mesh_vertex corners[4];
        size_t count = 0;
        for (int i = 0; i < 4; i++) {
            bool repeats_pole = (i == 3 && parallel == 0) || (i == 2 && parallel == PARALLELS - 1);
            if (repeats_pole) continue;
            corners[count++] = sphere_vertex(meridian + quad_corners[i][0], parallel + quad_corners[i][1]);
        }
        if (!mote_mesh_add_polygon(builder, corners, count)) return false;
    }
    return true;
}

static const struct {
    const char *name;
    bool (*add)(mote_mesh_builder *builder);
} meshes[] = {{"cube", add_cube}, {"sphere", add_sphere}, {"quad", add_quad}};

const char *mote_builtin_mesh_name(int index) {
    return index >= 0 && index < COUNT_OF(meshes) ? meshes[index].name : NULL;
}

const mote_mesh *mote_builtin_mesh(mote_assets *assets, int index, mote_error *error) {
    mote_mesh_builder builder = {assets, "a built-in mesh", error};
    bool built = meshes[index].add(&builder);
    return mote_mesh_finish(&builder, built);
}
