/* Ground for the storm: hills that lie just under its births, and reach well beyond its widest bounce. */
#include "sides.h"

#include <math.h>
#include <stdlib.h>

static const float width = 64;

/* The place of one of `count` points across the ground. */
static float place_of(int index, int count) {
    return ((float)index / (float)(count - 1) - 0.5F) * width;
}

static float height_at(float x, float z) {
    return 0.4F * sinf(0.7F * x) * cosf(0.6F * z) + 0.1F * sinf(2.3F * x + 1.7F * z) - 0.5F;
}

static void add_body(mote_world *world, const mote_body *body) {
    if (mote_world_set_body(world, 0, body) != MOTE_OK) bench_fail("%s", mote_world_error(world)->message);
}

void add_hills_as_heights(mote_world *world) {
    enum { SIDE = 1024 };
    float *heights = bench_allocate((size_t)SIDE * SIDE, sizeof *heights);
    for (int i = 0; i < SIDE * SIDE; i++) heights[i] = height_at(place_of(i % SIDE, SIDE), place_of(i / SIDE, SIDE));
    add_body(world, &(mote_body){.heights = heights, .columns = SIDE, .rows = SIDE, .width = width, .depth = width});
    free(heights);
}

void add_hills_as_triangles(mote_world *world) {
    enum { SIDE = 225, VERTICES = SIDE * SIDE, INDICES = 6 * (SIDE - 1) * (SIDE - 1) };
    static const uint32_t cell[6] = {0, SIDE, SIDE + 1, 0, SIDE + 1, 1};
    float(*positions)[3] = bench_allocate(VERTICES, sizeof *positions);
    uint32_t *indices = bench_allocate(INDICES, sizeof *indices), *next = indices;
    for (int i = 0; i < VERTICES; i++) {
        float x = place_of(i % SIDE, SIDE), z = place_of(i / SIDE, SIDE);
        positions[i][0] = x, positions[i][1] = height_at(x, z), positions[i][2] = z;
        for (int k = 0; k < 6 && i % SIDE < SIDE - 1 && i / SIDE < SIDE - 1; k++) *next++ = (uint32_t)i + cell[k];
    }
    add_body(world, &(mote_body){
                        .positions = *positions, .vertex_count = VERTICES, .indices = indices, .index_count = INDICES});
    free(positions);
    free(indices);
}
