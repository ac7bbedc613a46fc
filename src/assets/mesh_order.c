/* Putting a mesh's triangles in an order that looks solid with no depth buffer.
 *
 * Renderers draw the triangles that face away, last first, and then those that face the camera. That is exact for a
 * convex mesh. In a concave one, a face is hidden mostly by faces that stand farther out from the middle, so those come
 * later. No one order is right for every shape from every side. */
#include "assets/cache.h"
#include "base/error.h"
#include "base/hash.h"
#include "base/numbers.h"
#include "base/sort.h"

static void find_middle(const mote_mesh *mesh, double middle[3]) {
    EACH_AXIS(axis) {
        float low = mesh->vertices[0].position[axis], high = low;
        for (int i = 1; i < mesh->vertex_count; i++) {
            low = MIN(low, mesh->vertices[i].position[axis]);
            high = MAX(high, mesh->vertices[i].position[axis]);
        }
        middle[axis] = ((double)low + high) / 2;
    }
}

/* How far a triangle's plane stands out from the middle, on the side from which it is counter-clockwise. */
static double height_of(const mote_mesh *mesh, size_t triangle, const double middle[3], double *area) {
    const uint32_t *corners = mesh->indices + 3 * triangle;
    const float *first = mesh->vertices[corners[0]].position;
    double edges[2][3], normal[3], height = 0;
    for (int edge = 0; edge < 2; edge++) {
        EACH_AXIS(axis) edges[edge][axis] = (double)mesh->vertices[corners[edge + 1]].position[axis] - first[axis];
    }
    cross3(edges[0], edges[1], normal);
    *area = normalize3(normal) / 2;
    EACH_AXIS(axis) height += normal[axis] * (first[axis] - middle[axis]);
    return height;
}

/* A mesh that is wound inside out, as a mirrored one often is, is turned the right way. */
static void order_triangles(const mote_mesh *mesh, sort_entry *entries, uint32_t *indices) {
    size_t count = (size_t)mesh->index_count / 3;
    double middle[3], area = 0, outwardness = 0;
    find_middle(mesh, middle);
    for (size_t i = 0; i < count; i++) {
        double height = height_of(mesh, i, middle, &area);
        entries[i] = (sort_entry){sort_key((float)clamp(height, -FLT_MAX, FLT_MAX)), (uint32_t)i};
        outwardness += height * area;
    }
    const sort_entry *order = mote_sort(entries, count);
    for (size_t i = 0; i < 3 * count; i++) {
        indices[outwardness < 0 ? 3 * count - 1 - i : i] = mesh->indices[3 * (size_t)order[i / 3].value + i % 3];
    }
}

const mote_mesh *mote_assets_ordered_mesh(mote_assets *assets, const char *source, mote_error *error) {
    const mote_mesh *mesh = mote_assets_mesh(assets, source, error);
    const void **slot = mesh ? mote_assets_slot(assets, ASSET_ORDERED_MESH, &mesh->id, sizeof mesh->id, error) : NULL;
    if (!slot || *slot) return slot ? *slot : NULL;

    size_t count = (size_t)mesh->index_count;
    uint32_t *indices = mote_assets_take(assets, count, sizeof *indices, "a mesh", error);
    mote_mesh *ordered = indices ? mote_assets_take(assets, 1, sizeof *ordered, "a mesh", error) : NULL;
    if (!ordered) return NULL;
    sort_entry *entries = mote_allocate_zeroed(&assets->options->allocator, count / 3 * 2, sizeof *entries);
    if (!entries) {
        mote_fail_memory(error);
        return NULL;
    }
    order_triangles(mesh, entries, indices);
    mote_free(&assets->options->allocator, entries);
    *ordered = *mesh;
    ordered->indices = indices;
    ordered->id = hash_bytes(mesh->id, indices, count * sizeof *indices);
    return *slot = ordered;
}
