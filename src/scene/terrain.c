#include "scene/terrain.h"

#include "base/numbers.h"

enum { LARGEST_ROOF_SIDE = 2048 };

/* The roof comes last. The finer it is, the fewer paths are traced in vain. */
static void plan_roof(terrain *made, size_t cells) {
    size_t side = 1;
    while (side < LARGEST_ROOF_SIDE && side * side < cells) side *= 2;
    made->roof = (int)made->word_count;
    made->roof_side = (int)side;
    made->word_count += 2 * side * (side + ROOF_PADDING);
}

terrain mote_plan_heights(int columns, int rows) {
    terrain made = {.word_count = (size_t)columns * (size_t)rows, .sides = {columns, rows, 1}};
    plan_roof(&made, made.word_count / 6);
    return made;
}

terrain mote_plan_triangles(int count) {
    terrain made = {.word_count = (size_t)count * TRIANGLE_WORDS, .triangle_count = count};
    for (int nodes = count; nodes > 1 || !made.level_count;) {
        nodes = (nodes + BRANCHES - 1) / BRANCHES;
        made.levels[made.level_count++] = (int)made.word_count;
        made.word_count += (size_t)nodes * NODE_WORDS;
    }
    plan_roof(&made, (size_t)count * 4);
    return made;
}

static void measure(terrain *made) {
    EACH_AXIS(axis) {
        bool is_flat = !made->triangle_count && axis != 1;
        float low = is_flat ? -0.5F : FLT_MAX, high = -low;
        size_t step = made->triangle_count ? 3 : 1;
        size_t end = is_flat ? 0 : (size_t)(made->triangle_count ? made->levels[0] : made->roof);
        for (size_t i = (size_t)axis % step; i < end; i += step)
            low = MIN(low, made->words[i]), high = MAX(high, made->words[i]);
        made->low[axis] = low, made->high[axis] = high;
        made->reach[axis] = MAX(-low, high);
        made->roof_density[axis] = (float)made->roof_side / MAX(high - low, 1e-15F);
    }
    if (!made->triangle_count) made->low[1] = -LARGEST_COORDINATE;
}

static float greatest_bend(const terrain *of) {
    size_t columns = (size_t)of->sides[0], rows = (size_t)of->sides[1];
    float most = 0;
    for (size_t row = 0; row < rows; row++) {
        const float *at = of->words + row * columns;
        for (size_t column = 0; column < columns; column++, at++) {
            float along = column > 0 ? at[0] - at[-1] : 0, across = row > 0 ? at[0] - *(at - columns) : 0;
            if (column > 1) most = MAX(most, fabsf(along - (at[-1] - at[-2])));
            if (row > 1) most = MAX(most, fabsf(across - (*(at - columns) - *(at - 2 * columns))));
            if (column > 0 && row > 0) most = MAX(most, fabsf(across - (at[-1] - *(at - columns - 1))));
        }
    }
    return most;
}

bool mote_finish_terrain(terrain *made, const mote_allocator *allocator) {
    measure(made);
    if (made->triangle_count && !mote_build_tree(made, allocator)) return false;
    if (!made->triangle_count) made->bend = greatest_bend(made);
    mote_build_roof(made);
    return true;
}

bool mote_are_coordinates(const float *numbers, size_t count) {
    bool are_all = true;
    for (size_t i = 0; i < count; i++) are_all &= fabsf(numbers[i]) <= LARGEST_COORDINATE;
    return are_all;
}
