/* Loading grids of vectors, height maps, and meshes to collide with. */
#include "assets/grids.h"

#include "assets/source.h"
#include "base/error.h"
#include "base/hash.h"
#include "base/numbers.h"

static const void *finish_vectors(mote_assets *assets, const vector_grid *made) {
    if (!made) return NULL;
    assets->hash = hash_bytes(assets->hash, made, offsetof(vector_grid, high) + sizeof made->high);
    assets->hash = hash_bytes(assets->hash, made->values, 3 * grid_cells(made->sides) * sizeof(float));
    return made;
}

static const void *decode_vectors(mote_assets *assets, const char *name, void *bytes, size_t size, mote_error *error) {
    return finish_vectors(assets, mote_fga_read(assets, name, bytes, size, error));
}

static const void *copy_vectors(mote_assets *assets, const char *name, const mote_bound_asset *bound,
                                mote_error *error) {
    const mote_grid *given = bound->grid;
    if (!given || !given->values || given->components != 3)
        return mote_fail_binding(name, "a grid with 3 components", error);
    vector_grid shape = {0};
    EACH_AXIS(k) shape.sides[k] = given->sides[k], shape.low[k] = given->low[k], shape.high[k] = given->high[k];
    vector_grid *made = mote_new_vector_grid(assets, &shape, name, error);
    size_t cells = made ? grid_cells(made->sides) : 0;
    if (!mote_are_coordinates(given->values, 3 * cells))
        return mote_fail_binding(name, "a grid of finite numbers, within 1e15 of zero", error);
    for (size_t i = 0; i < 3 * cells; i++) made->values[i % 3 * cells + i / 3] = given->values[i];
    return finish_vectors(assets, made);
}

const vector_grid *mote_assets_vectors(mote_assets *assets, const char *source, mote_error *error) {
    static const asset_type type = {ASSET_VECTORS, "grid", .decode = decode_vectors, .copy = copy_vectors,
                                    .is_text = true};
    return mote_assets_load(assets, &type, source, error);
}

static terrain *new_terrain(mote_assets *assets, terrain plan, const char *name, mote_error *error) {
    plan.words = mote_assets_take(assets, plan.word_count, sizeof(float), name, error);
    terrain *made = plan.words ? mote_assets_take(assets, 1, sizeof *made, name, error) : NULL;
    if (made) *made = plan;
    return made;
}

static const terrain *finish_terrain(mote_assets *assets, terrain *made, const char *name, mote_error *error) {
    if (!made) return NULL;
    size_t given = made->triangle_count ? (size_t)made->triangle_count * TRIANGLE_WORDS : grid_cells(made->sides);
    if (!mote_are_coordinates(made->words, given)) {
        mote_fail(error, MOTE_ERROR_INPUT, "%s has a number that is not finite, or is over 1e15 from zero", name);
        return NULL;
    }
    assets->hash = hash_bytes(hash_word(assets->hash, (uint64_t)made->sides[0]), made->words, given * sizeof(float));
    if (mote_finish_terrain(made, &assets->options->allocator)) return made;
    mote_fail_memory(error);
    return NULL;
}

static terrain *new_heights(mote_assets *assets, int columns, int rows, const char *name, mote_error *error) {
    if (is_within(columns, 1, MAX_HEIGHTS_SIDE) && is_within(rows, 1, MAX_HEIGHTS_SIDE))
        return new_terrain(assets, mote_plan_heights(columns, rows), name, error);
    mote_fail(error, MOTE_ERROR_INPUT, "%s has %d by %d heights; each side must be from 1 to %d", name, columns, rows,
              MAX_HEIGHTS_SIDE);
    return NULL;
}

static const void *heights_of_image(mote_assets *assets, const mote_image *image, const char *name, mote_error *error) {
    terrain *made = image ? new_heights(assets, image->width, image->height, name, error) : NULL;
    for (size_t i = 0; made && i < grid_cells(made->sides); i++) made->words[i] = (float)image->pixels[4 * i] / 255;
    return finish_terrain(assets, made, name, error);
}

static const void *compute_heights(mote_assets *assets, int index, mote_error *error) {
    return heights_of_image(assets, mote_image_asset.compute(assets, index, error), "a built-in texture", error);
}

/* A PNG says so at its start. A TIFF would have to be read to tell. */
static bool may_be_deep(const uint8_t *bytes, size_t size) {
    enum { BIT_DEPTH = 24 };
    if (size <= BIT_DEPTH) return false;
    return memcmp(bytes, "\x89PNG", 4) == 0 ? bytes[BIT_DEPTH] == 16
                                            : memcmp(bytes, "II*", 4) == 0 || memcmp(bytes, "MM\0*", 4) == 0;
}

static const void *decode_heights(mote_assets *assets, const char *name, void *bytes, size_t size, mote_error *error) {
    const mote_effect_options *options = assets->options;
    mote_error reason = {0};
    mote_image sides = {0};
    if (!options->decode_image || (!options->decode_heights && !may_be_deep(bytes, size)))
        return heights_of_image(assets, mote_image_asset.decode(assets, name, bytes, size, error), name, error);
    if (!options->decode_heights) {
        mote_fail(
            &reason, MOTE_ERROR_UNSUPPORTED,
            "a height map may have 16 bits, and decode_image would keep 8; set decode_heights in the effect's options too");
    } else if (options->decode_image(options->user, bytes, size, &sides, &reason)) {
        terrain *made = new_heights(assets, sides.width, sides.height, name, error);
        if (!made ||
            options->decode_heights(options->user, bytes, size, made->words, sides.width, sides.height, &reason))
            return finish_terrain(assets, made, name, error);
    }
    return mote_fail_decoding(name, &reason, error);
}

static const void *copy_heights(mote_assets *assets, const char *name, const mote_bound_asset *bound,
                                mote_error *error) {
    const mote_grid *given = bound->grid;
    if (bound->image && bound->image->pixels) return heights_of_image(assets, bound->image, name, error);
    if (!given || !given->values || given->components != 1 || given->sides[2] != 1)
        return mote_fail_binding(name, "an image, or a grid with 1 component and 1 layer", error);
    terrain *made = new_heights(assets, given->sides[0], given->sides[1], name, error);
    if (made) memcpy(made->words, given->values, grid_cells(made->sides) * sizeof(float));
    return finish_terrain(assets, made, name, error);
}

const terrain *mote_assets_heights(mote_assets *assets, const char *source, mote_error *error) {
    static const asset_type type = {ASSET_HEIGHTS,   "texture",      mote_builtin_texture_name,
                                    compute_heights, decode_heights, copy_heights};
    return mote_assets_load(assets, &type, source, error);
}

const terrain *mote_assets_triangles(mote_assets *assets, const char *source, mote_error *error) {
    const char *name = "a mesh to collide with";
    const mote_mesh *mesh = mote_assets_mesh(assets, source, error);
    const void **slot = mesh ? mote_assets_slot(assets, ASSET_TRIANGLES, &mesh->id, sizeof mesh->id, error) : NULL;
    if (!slot || *slot) return slot ? *slot : NULL;
    if (mesh->index_count / 3 > MAX_TRIANGLES) {
        mote_fail(error, MOTE_ERROR_INPUT, "%s may have at most %d triangles", name, MAX_TRIANGLES);
        return NULL;
    }
    terrain *made = new_terrain(assets, mote_plan_triangles(mesh->index_count / 3), name, error);
    for (size_t i = 0; made && i < (size_t)mesh->index_count; i++)
        memcpy(made->words + 3 * i, mesh->vertices[mesh->indices[i]].position, 3 * sizeof(float));
    return *slot = finish_terrain(assets, made, name, error);
}
