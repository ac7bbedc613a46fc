/* Sampling a frame's records. Working from frames leaves out what is not drawn, and takes in trails and meshes. */
#include "preview/survey.h"

#include "base/hash.h"

#include <math.h>

#define USUAL_PICTURE_HEIGHT 720.0F
#define FARTHEST 1e15F /* beyond this, squares would overflow */

static float length(const float vector[3]) {
    return sqrtf(vector[0] * vector[0] + vector[1] * vector[1] + vector[2] * vector[2]);
}

static float larger(float a, float b) {
    return a > b ? a : b;
}

/* The share of a quad's side that lies on the far side of its pivot. */
static float overhang(const mote_material *material, int axis) {
    return larger(fabsf(material->pivot[axis]), fabsf(1 - material->pivot[axis]));
}

/* A point that shrinks with distance has a fixed size in the world. Other points count as having none. */
static float units_per_point_size(const mote_material *material) {
    float height = material->reference_height > 0 ? material->reference_height : USUAL_PICTURE_HEIGHT;
    return material->attenuation * 2 * (float)HALF_VIEW / height;
}

static float mesh_radius(const mote_mesh *mesh) {
    float radius = 0;
    int stride = mesh->vertex_count / 256 + 1;
    for (int i = 0; i < mesh->vertex_count; i += stride) radius = larger(radius, length(mesh->vertices[i].position));
    return radius;
}

static mote_mark make_mark(const float position[3], float radius, const uint16_t color[4]) {
    return (mote_mark){{position[0], position[1], position[2]}, radius, color[3]};
}

static mote_mark mark_record(const mote_batch *batch, const void *record) {
    const mote_material *material = batch->material;
    const mote_sprite *sprite = record;
    const mote_quad *quad = record;
    const mote_model *model = record;
    const mote_strip_point *point = record;
    switch (batch->kind) {
    case MOTE_BATCH_SPRITES: {
        float radius = larger(sprite->width * overhang(material, 0), sprite->height * overhang(material, 1));
        return make_mark(sprite->position, radius, sprite->color);
    }
    case MOTE_BATCH_POINTS:
        return make_mark(sprite->position, sprite->width / 2 * units_per_point_size(material), sprite->color);
    case MOTE_BATCH_QUADS: {
        float radius = larger(length(quad->right) * overhang(material, 0), length(quad->up) * overhang(material, 1));
        return make_mark(quad->position, radius, quad->color);
    }
    case MOTE_BATCH_LINES: return make_mark(quad->position, length(quad->up), quad->color);
    case MOTE_BATCH_MESHES: {
        float scale = larger(larger(length(model->axes[0]), length(model->axes[1])), length(model->axes[2]));
        return make_mark(model->position, scale * mesh_radius(material->mesh), model->color);
    }
    case MOTE_BATCH_STRIPS: return make_mark(point->position, point->width / 2, point->color);
    }
    return (mote_mark){0};
}

void mote_survey_add(mote_survey *survey, double time, const mote_frame *frame) {
    mote_moment *moment = &survey->moments[survey->moment_count++];
    *moment = (mote_moment){.time = time, .first = survey->mark_count};
    int total = 0;
    for (int i = 0; i < frame->batch_count; i++) total += frame->batches[i].count;

    /* One record from each run of `stride`, at a random place, since records often come in patterns. */
    int stride = (total + MARKS_PER_MOMENT - 1) / MARKS_PER_MOMENT, batch_start = 0;
    const mote_batch *batch = frame->batches;
    for (int run = 0; run < total; run += stride) {
        int index = run + (int)(hash_join((uint32_t)run, (uint32_t)survey->mark_count) % (uint32_t)stride);
        if (index >= total) break;
        for (; index >= batch_start + batch->count; batch++) batch_start += batch->count;
        size_t offset = batch->offset + (size_t)(index - batch_start) * (size_t)batch->stride;
        mote_mark mark = mark_record(batch, (const char *)frame->records + offset);
        if (!mark.weight || !(length(mark.position) + fabsf(mark.radius) < FARTHEST)) continue;
        survey->marks[survey->mark_count++] = mark;
        moment->count++;
        moment->light += (double)mark.weight * stride;
    }
}
