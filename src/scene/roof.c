/* The roof of a terrain: see terrain.h. */
#include "base/numbers.h"
#include "scene/terrain.h"

/* A large thing is marked on a coarser level, where it covers no more than this many cells each way. */
enum { WIDEST_MARK = 16 };

static float *roof_cell(const terrain *of, int side, int x, int z) {
    return of->words + of->roof + ((size_t)side + (size_t)z) * ((size_t)side + ROOF_PADDING) + (size_t)x;
}

static void raise_to(float *cell, float height) {
    *cell = MAX(*cell, height);
}

static int finest_cell(const terrain *of, int axis, float place) {
    return (int)clamp((place - of->low[axis]) * of->roof_density[axis], 0, of->roof_side - 1);
}

static void mark(const terrain *of, const float low[3], const float high[3]) {
    int side = of->roof_side, left = finest_cell(of, 0, low[0]), right = finest_cell(of, 0, high[0]);
    int back = finest_cell(of, 2, low[2]), front = finest_cell(of, 2, high[2]);
    while (MAX(right - left, front - back) >= WIDEST_MARK) side /= 2, left /= 2, right /= 2, back /= 2, front /= 2;
    for (int z = back; z <= front; z++) {
        for (int x = left; x <= right; x++) raise_to(roof_cell(of, side, x, z), high[1]);
    }
}

static void mark_triangles(const terrain *of) {
    for (size_t i = 0; i < (size_t)of->triangle_count; i++) {
        const float *box = of->words + of->levels[0] + i / BRANCHES * NODE_WORDS + i % BRANCHES;
        float corners[6];
        for (size_t k = 0; k < 6; k++) corners[k] = box[k * BRANCHES];
        mark(of, corners, corners + 3);
    }
}

/* A height has a say in the ground as far as its neighbours. */
static void mark_heights(const terrain *of) {
    float width = 1 / (float)MAX(of->sides[0] - 1, 1), depth = 1 / (float)MAX(of->sides[1] - 1, 1);
    const float *height = of->words;
    for (int row = 0; row < of->sides[1]; row++) {
        for (int column = 0; column < of->sides[0]; column++) {
            float x = (float)column * width - 0.5F, z = (float)row * depth - 0.5F;
            mark(of, (float[]){x - width, 0, z - depth}, (float[]){x + width, *height++, z + depth});
        }
    }
}

#define EACH_CELL(x, z, side)                                                                                          \
    for (int z = 0; (z) < (side); (z)++)                                                                               \
        for (int x = 0; (x) < (side); (x)++)

void mote_build_roof(terrain *made) {
    for (size_t i = (size_t)made->roof; i < made->word_count; i++) made->words[i] = -2 * LARGEST_COORDINATE;
    (made->triangle_count ? mark_triangles : mark_heights)(made);
    for (int side = 2; side <= made->roof_side; side *= 2) {
        EACH_CELL(x, z, side) raise_to(roof_cell(made, side, x, z), *roof_cell(made, side / 2, x / 2, z / 2));
    }
    for (int side = made->roof_side; side > 1; side /= 2) {
        EACH_CELL(x, z, side) {
            float *cell = roof_cell(made, side, x, z);
            raise_to(roof_cell(made, side / 2, x / 2, z / 2), *cell);
            for (int k = 1; k < 4; k++)
                raise_to(cell, *roof_cell(made, side, MIN(x + k % 2, side - 1), MIN(z + k / 2, side - 1)));
        }
    }
}
