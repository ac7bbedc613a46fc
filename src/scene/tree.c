/* The tree of boxes over a terrain's triangles. Its shape follows from their number, so building it is only a matter of
 * putting them in a good order. */
#include "base/memory.h"
#include "base/numbers.h"
#include "base/sort.h"
#include "scene/terrain.h"

typedef struct {
    const float *centers; /* of the triangles, three times too large */
    sort_entry *spare;    /* room to sort them all */
} sorter;

static int longest_axis(const sorter *all, const sort_entry *entries, size_t count) {
    float low[3] = {FLT_MAX, FLT_MAX, FLT_MAX}, high[3] = {-FLT_MAX, -FLT_MAX, -FLT_MAX};
    for (size_t i = 0; i < count; i++) {
        const float *center = all->centers + 3 * (size_t)entries[i].value;
        EACH_AXIS(axis) low[axis] = MIN(low[axis], center[axis]), high[axis] = MAX(high[axis], center[axis]);
    }
    int longest = 0;
    EACH_AXIS(axis) longest = high[axis] - low[axis] > high[longest] - low[longest] ? axis : longest;
    return longest;
}

/* Cuts a run of triangles across its longest side, between two whole nodes, and then cuts each half. */
static void put_in_order(const sorter *all, sort_entry *entries, size_t count) {
    if (count <= BRANCHES) return;
    const float *places = all->centers + longest_axis(all, entries, count);
    for (size_t i = 0; i < count; i++)
        all->spare[i] = (sort_entry){sort_key(places[3 * (size_t)entries[i].value]), entries[i].value};
    memcpy(entries, mote_sort(all->spare, count), count * sizeof *entries);
    size_t node = BRANCHES;
    while (node * BRANCHES < count) node *= BRANCHES;
    size_t half = (count + node - 1) / node / 2 * node;
    put_in_order(all, entries, half);
    put_in_order(all, entries + half, count - half);
}

static bool sort_triangles(terrain *made, const mote_allocator *allocator) {
    size_t count = (size_t)made->triangle_count, size = TRIANGLE_WORDS * sizeof(float);
    sort_entry *order = mote_allocate(allocator, count * (3 * sizeof *order + 3 * sizeof(float) + size));
    if (!order) return false;
    float *centers = (float *)(order + 3 * count), *given = memcpy(centers + 3 * count, made->words, count * size);
    for (size_t i = 0; i < count; i++) {
        const float *corners = given + i * TRIANGLE_WORDS;
        EACH_AXIS(axis) centers[3 * i + (size_t)axis] = corners[axis] + corners[3 + axis] + corners[6 + axis];
        order[i] = (sort_entry){0, (uint32_t)i};
    }
    put_in_order(&(sorter){centers, order + count}, order, count);
    for (size_t i = 0; i < count; i++)
        memcpy(made->words + i * TRIANGLE_WORDS, given + (size_t)order[i].value * TRIANGLE_WORDS, size);
    mote_free(allocator, order);
    return true;
}

/* Fills one level with a box for each of the `count` things below it, and with empty boxes after those. */
static void fill_level(const terrain *made, int level, size_t count) {
    const float *below = made->words + (level ? made->levels[level - 1] : 0);
    for (size_t i = 0; i < count || i % BRANCHES; i++) {
        float *box = made->words + made->levels[level] + i / BRANCHES * NODE_WORDS + i % BRANCHES;
        for (size_t axis = 0; axis < 3; axis++) {
            float low = FLT_MAX, high = -FLT_MAX;
            for (size_t k = 0; i < count && k < (level ? BRANCHES : 3); k++) {
                const float *at =
                    below + (level ? i * NODE_WORDS + axis * BRANCHES + k : i * TRIANGLE_WORDS + 3 * k + axis);
                low = MIN(low, at[0]), high = MAX(high, at[level ? 3 * BRANCHES : 0]);
            }
            box[axis * BRANCHES] = low, box[(3 + axis) * BRANCHES] = high;
        }
    }
}

bool mote_build_tree(terrain *made, const mote_allocator *allocator) {
    if (!sort_triangles(made, allocator)) return false;
    size_t count = (size_t)made->triangle_count;
    for (int level = 0; level < made->level_count; level++, count = (count + BRANCHES - 1) / BRANCHES)
        fill_level(made, level, count);
    return true;
}
