#include "scene/terrain.h"

#include "base/inline.h"
#include "base/numbers.h"

enum { LARGEST_ROOF_SIDE = 2048 };

static size_t roof_side_for(size_t cells) {
    size_t side = 1;
    while (side < LARGEST_ROOF_SIDE && side * side < cells) side *= 2;
    return side;
}

/* The roof comes last. The finer it is, the fewer paths are traced in vain. */
static void plan_roof(terrain *made, size_t side) {
    made->roof = (int)made->word_count;
    made->roof_side = (int)side;
    made->word_count += 2 * side * (side + ROOF_PADDING);
}

/* A long row takes an odd number of cache lines. With 1,024 heights each, all rows would compete for the same sets. */
static int words_of_row(int columns) {
    enum { LINE_WORDS = 16 };
    return columns < 256 ? columns : ((columns + LINE_WORDS - 1) / LINE_WORDS | 1) * LINE_WORDS;
}

terrain mote_plan_heights(int columns, int rows) {
    terrain made = {.sides = {columns, rows, 1}, .row_words = words_of_row(columns)};
    made.word_count = (size_t)made.row_words * (size_t)rows;
    plan_roof(&made, roof_side_for((size_t)columns * (size_t)rows / 6));
    return made;
}

terrain mote_plan_triangles(int count) {
    terrain made = {.word_count = (size_t)count * TRIANGLE_WORDS, .triangle_count = count};
    for (int nodes = count; nodes > 1 || !made.level_count;) {
        nodes = (nodes + BRANCHES - 1) / BRANCHES;
        made.levels[made.level_count++] = (int)made.word_count;
        made.word_count += (size_t)nodes * NODE_WORDS;
    }
    size_t side = roof_side_for((size_t)count * 4);
    if (!PREFERS_SMALL_CODE && made.level_count > 2) {
        made.entrances = (int)made.word_count, made.entrance_side = (int)side / 4;
        made.word_count += (size_t)made.entrance_side * (size_t)made.entrance_side;
    }
    plan_roof(&made, side);
    return made;
}

static void measure(terrain *made) {
    EACH_AXIS(axis) {
        bool is_flat = !made->triangle_count && axis != 1;
        float low = is_flat ? -0.5F : FLT_MAX, high = -low;
        size_t step = made->triangle_count ? 3 : 1;
        size_t end = is_flat                ? 0
                     : made->triangle_count ? (size_t)made->levels[0]
                                            : (size_t)made->sides[0] * (size_t)made->sides[1];
        for (size_t i = (size_t)axis % step; i < end; i += step)
            low = MIN(low, made->words[i]), high = MAX(high, made->words[i]);
        made->low[axis] = low, made->high[axis] = high;
        made->reach[axis] = MAX(-low, high);
        made->roof_density[axis] = (float)made->roof_side / MAX(high - low, 1e-15F);
    }
    if (!made->triangle_count) made->low[1] = -LARGEST_COORDINATE;
}

static void measure_slopes(terrain *of) {
    size_t columns = (size_t)of->sides[0], rows = (size_t)of->sides[1];
    float rise = 0, bend = 0;
    for (size_t row = 0; row < rows; row++) {
        const float *at = of->words + row * columns;
        for (size_t column = 0; column < columns; column++, at++) {
            float along = column > 0 ? at[0] - at[-1] : 0, across = row > 0 ? at[0] - *(at - columns) : 0;
            rise = MAX(rise, MAX(fabsf(along), fabsf(across)));
            if (column > 1) bend = MAX(bend, fabsf(along - (at[-1] - at[-2])));
            if (row > 1) bend = MAX(bend, fabsf(across - (*(at - columns) - *(at - 2 * columns))));
            if (column > 0 && row > 0) bend = MAX(bend, fabsf(across - (at[-1] - *(at - columns - 1))));
        }
    }
    of->rise = rise, of->bend = bend;
}

static void spread_rows(const terrain *of) {
    size_t columns = (size_t)of->sides[0], stride = (size_t)of->row_words;
    for (size_t row = (size_t)of->sides[1]; stride > columns && row-- > 0;) {
        float *to = memmove(of->words + row * stride, of->words + row * columns, columns * sizeof *to);
        memset(to + columns, 0, (stride - columns) * sizeof *to);
    }
}

bool mote_finish_terrain(terrain *made, const mote_allocator *allocator) {
    measure(made);
    if (made->triangle_count && !mote_build_tree(made, allocator)) return false;
    if (!PREFERS_SMALL_CODE && made->entrance_side) mote_find_entrances(made);
    mote_build_roof(made);
    if (!made->triangle_count) measure_slopes(made), spread_rows(made);
    return true;
}

bool mote_are_coordinates(const float *numbers, size_t count) {
    bool are_all = true;
    for (size_t i = 0; i < count; i++) are_all &= fabsf(numbers[i]) <= LARGEST_COORDINATE;
    return are_all;
}
