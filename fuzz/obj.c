/* Any bytes give either a sound mesh or an explained refusal. */
#include "support/fuzz.h"

#include "assets/obj.h"

#include <math.h>

static void require_sound(const mote_mesh *mesh) {
    REQUIRE(mesh->index_count > 0 && mesh->index_count % 3 == 0);
    for (int i = 0; i < mesh->index_count; i++) {
        REQUIRE(mesh->indices[i] < (uint32_t)mesh->vertex_count);
        const mote_mesh_vertex *vertex = &mesh->vertices[mesh->indices[i]];
        float length = 0;
        for (int k = 0; k < 3; k++) {
            REQUIRE(isfinite(vertex->position[k]) && isfinite(vertex->uv[k % 2]));
            length += vertex->normal[k] * vertex->normal[k];
        }
        REQUIRE(fabsf(length - 1) < 1e-4F);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    mote_effect_options options = {.allocator = fuzz_allocator()};
    mote_arena arena = {options.allocator};
    mote_assets assets = {&arena, &options};
    mote_error error = {0};
    const mote_mesh *mesh = mote_obj_read(&assets, "the mesh", (const char *)data, size, &error);
    if (mesh) {
        require_sound(mesh);
    } else {
        require_explained(&error);
    }
    mote_assets_finish(&assets);
    mote_arena_free(&arena);
    return 0;
}
