/* The entrances to a terrain's tree: see terrain.h. */
#include "base/numbers.h"
#include "scene/terrain.h"

/* Some cells of the grid. The first is counted along x and z. */
typedef struct {
    int first[3], side;
} square;

typedef struct {
    int level, node;
} entrance;

/* A bit for each box of a node that reaches into a square, or the cells after it. */
static unsigned boxes_over(const terrain *of, entrance at, square cells) {
    const float margin = 0.01F; /* in cells, for the rounding of this sum and of a path's */
    const float *node = of->words + of->levels[at.level] + (size_t)at.node * NODE_WORDS;
    unsigned bits = (1U << BRANCHES) - 1;
    for (int axis = 0; axis < 3; axis += 2) {
        const float *low = node + (size_t)axis * BRANCHES, *high = low + (size_t)3 * BRANCHES;
        float density = entrance_density(of, axis), first = (float)cells.first[axis];
        for (int k = 0; k < BRANCHES; k++) {
            bool is_apart = ((high[k] - of->low[axis]) * density < first - margin) |
                            ((low[k] - of->low[axis]) * density > first + (float)cells.side + 1 + margin);
            bits &= ~((unsigned)is_apart << k);
        }
    }
    return bits;
}

/* `at` serves the whole square, and each of its quarters may have a lower one. */
static void fill(const terrain *of, entrance at, square cells) {
    while (at.level > 0) {
        unsigned bits = boxes_over(of, at, cells);
        if (count_bits(bits) != 1) break;
        at = (entrance){at.level - 1, at.node * BRANCHES + lowest_bit(bits)};
    }
    if (cells.side == 1) {
        of->words[(size_t)of->entrances + (size_t)cells.first[2] * (size_t)of->entrance_side + (size_t)cells.first[0]] =
            (float)(at.node * ENTRANCE_LEVELS + at.level);
        return;
    }
    for (int k = 0, half = cells.side / 2; k < 4; k++)
        fill(of, at, (square){{cells.first[0] + k % 2 * half, 0, cells.first[2] + k / 2 * half}, half});
}

void mote_find_entrances(const terrain *made) {
    fill(made, (entrance){made->level_count - 1, 0}, (square){{0}, made->entrance_side});
}
