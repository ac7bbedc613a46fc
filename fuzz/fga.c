/* Any bytes give either a sound grid or an explained refusal. */
#include "support/fuzz.h"

#include "assets/grids.h"

static void require_sound(const vector_grid *grid, size_t file_size) {
    for (int axis = 0; axis < 3; axis++) REQUIRE(grid->sides[axis] > 0 && grid->low[axis] < grid->high[axis]);
    REQUIRE(3 * grid_cells(grid->sides) < file_size);
    REQUIRE(mote_are_coordinates(grid->values, 3 * grid_cells(grid->sides) + 1));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    mote_effect_options options = {.allocator = fuzz_allocator()};
    mote_arena arena = {options.allocator};
    mote_error error = {0};
    const vector_grid *grid =
        mote_fga_read(&(mote_assets){&arena, &options}, "the grid", (const char *)data, size, &error);
    if (grid) {
        require_sound(grid, size);
    } else {
        require_explained(&error);
    }
    mote_arena_free(&arena);
    return 0;
}
