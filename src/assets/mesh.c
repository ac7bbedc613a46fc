#include "assets/mesh.h"

#include "assets/cache.h"
#include "base/error.h"
#include "base/hash.h"

#include <math.h>

enum { RECENT_VERTICES = 4096, MOST_SEARCHED = 1 << 26 };

typedef struct {
    double x, y, z;
} vector;

static vector vector_of(const float numbers[3]) {
    return (vector){numbers[0], numbers[1], numbers[2]};
}

static double dot(vector a, vector b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

/* Along the triangle's normal, and twice as long as its area. */
static vector area_of(const mote_mesh_vertex *a, const mote_mesh_vertex *b, const mote_mesh_vertex *c) {
    vector origin = vector_of(a->position), p = vector_of(b->position), q = vector_of(c->position);
    p = (vector){p.x - origin.x, p.y - origin.y, p.z - origin.z};
    q = (vector){q.x - origin.x, q.y - origin.y, q.z - origin.z};
    return (vector){p.y * q.z - p.z * q.y, p.z * q.x - p.x * q.z, p.x * q.y - p.y * q.x};
}

static vector polygon_normal(const mote_mesh_vertex *corners, size_t count) {
    vector sum = {0};
    for (size_t i = 2; i < count; i++) {
        vector area = area_of(corners, corners + i - 1, corners + i);
        sum = (vector){sum.x + area.x, sum.y + area.y, sum.z + area.z};
    }
    return dot(sum, sum) > 0 ? sum : (vector){0, 0, 1};
}

static void set_unit_normal(mote_mesh_vertex *corner, vector otherwise) {
    vector normal = vector_of(corner->normal);
    if (dot(normal, normal) == 0) normal = otherwise;
    double length = sqrt(dot(normal, normal));
    corner->normal[0] = (float)(normal.x / length);
    corner->normal[1] = (float)(normal.y / length);
    corner->normal[2] = (float)(normal.z / length);
}

static bool same_bytes(const void *a, const void *b, size_t size) {
    return memcmp(a, b, size) == 0;
}

/* Neighbouring polygons share a vertex that they agree on. Room has been reserved. */
static void add_corner(mote_mesh_builder *builder, const mote_mesh_vertex *corner) {
    uint32_t *index = &builder->recent[hash_bytes(0, corner, sizeof *corner) % RECENT_VERTICES];
    if (!builder->vertices.count || !same_bytes(&builder->vertices.items[*index], corner, sizeof *corner)) {
        *index = (uint32_t)builder->vertices.count;
        builder->vertices.items[builder->vertices.count++] = *corner;
    }
    builder->indices.items[builder->indices.count++] = *index;
}

static bool add_triangle(mote_mesh_builder *builder, const mote_mesh_vertex *const corners[3]) {
    const mote_allocator *allocator = &builder->assets->options->allocator;
    size_t vertices = builder->vertices.count + 3, indices = builder->indices.count + 3;
    size_t bytes = vertices * sizeof(mote_mesh_vertex) + indices * sizeof(uint32_t);
    if (!mote_assets_have_room(builder->assets, bytes, 1, builder->name, builder->error)) return false;
    if (!builder->recent) builder->recent = mote_allocate_zeroed(allocator, RECENT_VERTICES, sizeof(uint32_t));
    if (!builder->recent || !array_reserve(allocator, &builder->vertices, vertices) ||
        !array_reserve(allocator, &builder->indices, indices)) {
        mote_fail_memory(builder->error);
        return false;
    }
    for (int i = 0; i < 3; i++) add_corner(builder, corners[i]);
    return true;
}

static bool is_convex(const mote_mesh_vertex *corners, size_t count, vector normal) {
    for (size_t i = 0; i < count; i++) {
        if (dot(area_of(corners + i, corners + (i + 1) % count, corners + (i + 2) % count), normal) < 0) return false;
    }
    return true;
}

/* An ear turns the polygon's way and holds no other corner, so it can be cut off. */
static bool is_ear(const mote_mesh_vertex *const ear[3], const mote_mesh_vertex *corners, size_t count, vector normal) {
    if (dot(area_of(ear[0], ear[1], ear[2]), normal) < 0) return false;
    for (const mote_mesh_vertex *corner = corners; corner < corners + count; corner++) {
        bool inside = true;
        for (int i = 0; i < 3 && inside; i++) {
            inside = !same_bytes(corner->position, ear[i]->position, sizeof corner->position) &&
                     dot(area_of(ear[i], ear[(i + 1) % 3], corner), normal) >= 0;
        }
        if (inside) return false;
    }
    return true;
}

/* Cuts ears off until a triangle is left, or no ear is, as in a polygon that crosses itself. */
static bool cut_ears(mote_mesh_builder *builder, mote_mesh_vertex *corners, size_t *count, vector normal) {
    for (size_t tip = 0, misses = 0; *count > 3 && misses < *count; tip = (tip + 1) % *count) {
        builder->searched += *count;
        if (builder->searched > MOST_SEARCHED) {
            mote_fail(builder->error, MOTE_ERROR_INPUT, "%s has too many large concave faces; export it as triangles",
                      builder->name);
            return false;
        }
        const mote_mesh_vertex *ear[3] = {corners + (tip + *count - 1) % *count, corners + tip,
                                          corners + (tip + 1) % *count};
        misses = is_ear(ear, corners, *count, normal) ? 0 : misses + 1;
        if (misses) continue;
        if (!add_triangle(builder, ear)) return false;
        --*count;
        memmove(corners + tip, corners + tip + 1, (*count - tip) * sizeof *corners);
    }
    return true;
}

bool mote_mesh_add_polygon(mote_mesh_builder *builder, mote_mesh_vertex *corners, size_t count) {
    vector normal = polygon_normal(corners, count);
    for (size_t i = 0; i < count; i++) set_unit_normal(corners + i, normal);
    if (!is_convex(corners, count, normal) && !cut_ears(builder, corners, &count, normal)) return false;
    for (size_t i = 2; i < count; i++) {
        if (!add_triangle(builder, (const mote_mesh_vertex *[]){corners, corners + i - 1, corners + i})) return false;
    }
    return true;
}

static void *keep(mote_mesh_builder *builder, const void *items, size_t count, size_t size) {
    void *copy = mote_assets_take(builder->assets, count, size, builder->name, builder->error);
    return copy ? memcpy(copy, items, count * size) : NULL;
}

static const mote_mesh *keep_mesh(mote_mesh_builder *builder) {
    size_t vertices = builder->vertices.count, indices = builder->indices.count;
    mote_mesh mesh = {.vertex_count = (int)vertices, .index_count = (int)indices};
    mesh.vertices = keep(builder, builder->vertices.items, vertices, sizeof *mesh.vertices);
    mesh.indices = mesh.vertices ? keep(builder, builder->indices.items, indices, sizeof *mesh.indices) : NULL;
    if (!mesh.indices) return NULL;
    mesh.id = hash_bytes(0, mesh.vertices, vertices * sizeof *mesh.vertices);
    mesh.id = hash_bytes(mesh.id, mesh.indices, indices * sizeof *mesh.indices);
    builder->assets->hash = hash_word(builder->assets->hash, mesh.id);
    return keep(builder, &mesh, 1, sizeof mesh);
}

const mote_mesh *mote_mesh_finish(mote_mesh_builder *builder, bool wanted) {
    const mote_allocator *allocator = &builder->assets->options->allocator;
    const mote_mesh *mesh = wanted ? keep_mesh(builder) : NULL;
    mote_free(allocator, builder->vertices.items);
    mote_free(allocator, builder->indices.items);
    mote_free(allocator, builder->recent);
    return mesh;
}
