/* Checking what a host gives for a body, and making its shape of that. */
#include "base/numbers.h"
#include "scene/scene.h"

static const char *check_form(body_form form) {
    if (form.columns || form.rows) {
        if (form.vertex_count || form.triangle_count || form.has_normals || form.is_passable)
            return "a body with heights cannot have triangles, or be passable";
        if (!is_within(form.columns, 1, MAX_HEIGHTS_SIDE) || !is_within(form.rows, 1, MAX_HEIGHTS_SIDE))
            return "a body's columns and rows must each be from 1 to 16,384";
        bool has_size = is_within(form.width, 1e-6, 1e9) && is_within(form.depth, 1e-6, 1e9);
        return has_size ? NULL : "a height map's width and depth must be from 1e-6 to 1e9";
    }
    bool fits = is_within(form.triangle_count, 1, MAX_TRIANGLES) && is_within(form.vertex_count, 1, 3 * MAX_TRIANGLES);
    return fits ? NULL : "a body must have from 1 to 8,388,608 triangles, and from 1 to three times as many vertices";
}

uint64_t mote_given_words(body_form form) {
    return (uint64_t)form.columns * (uint64_t)form.rows + (form.has_normals ? 6 : 3) * (uint64_t)form.vertex_count +
           3 * (uint64_t)form.triangle_count;
}

const char *mote_start_shape(body_shape *made, body_form form, const mote_allocator *allocator) {
    *made = (body_shape){form};
    const char *fault = check_form(form);
    if (fault) return fault;
    size_t numbers = 3 * (size_t)form.vertex_count, triangles = (size_t)form.triangle_count;
    made->given_words = (size_t)mote_given_words(form);
    if (!form.is_passable)
        made->terrain =
            triangles ? mote_plan_triangles(form.triangle_count) : mote_plan_heights(form.columns, form.rows);
    size_t before_terrain = triangles ? made->given_words + numbers + triangles : 0;
    float *block = made->block = mote_allocate(allocator, (before_terrain + made->terrain.word_count) * sizeof *block);
    if (!block) return "out of memory";
    if (!form.is_passable) made->terrain.words = block + before_terrain;
    if (!triangles) return NULL;
    made->positions = block;
    made->normals = form.has_normals ? block + numbers : NULL;
    made->earlier_positions = block + made->given_words;
    made->indices = (uint32_t *)made->earlier_positions - 3 * triangles;
    made->areas = made->earlier_positions + numbers;
    return NULL;
}

/* Sums their areas, and hands them to the terrain. Returns false for an index with no vertex. */
static bool take_triangles(body_shape *made) {
    double total = 0;
    for (size_t i = 0; i < (size_t)made->form.triangle_count; i++) {
        float corners[3][3];
        double edges[2][3], normal[3];
        for (size_t k = 0; k < 3; k++) {
            size_t index = made->indices[3 * i + k] ^ INDEX_MARK;
            if (index >= (size_t)made->form.vertex_count) return false;
            memcpy(corners[k], made->positions + 3 * index, sizeof corners[k]);
            EACH_AXIS(axis) edges[k / 2][axis] = (double)corners[k][axis] - corners[0][axis];
        }
        cross3(edges[0], edges[1], normal);
        total += sqrt(dot3(normal, normal)) / 2;
        made->areas[i] = (float)total;
        if (made->terrain.words) memcpy(made->terrain.words + i * TRIANGLE_WORDS, corners, sizeof corners);
    }
    return true;
}

const char *mote_finish_shape(body_shape *made, const mote_allocator *allocator) {
    if (!mote_are_coordinates(made->block, made->given_words - 3 * (size_t)made->form.triangle_count))
        return "a body's positions, normals and heights must be finite, and within 1e15 of zero";
    if (!take_triangles(made)) return "each of a body's indices must be less than its vertex_count";
    return made->form.is_passable || mote_finish_terrain(&made->terrain, allocator) ? NULL : "out of memory";
}
