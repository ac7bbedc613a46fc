/* Loading images and meshes. */
#include "assets/assets.h"

#include "assets/builtin.h"
#include "assets/given_meshes.h"
#include "assets/source.h"
#include "base/error.h"
#include "base/hash.h"

static mote_hashed_image *new_image(mote_assets *assets, int width, int height, const char *name, mote_error *error) {
    if (width < 1 || height < 1 || width > MAX_IMAGE_SIDE || height > MAX_IMAGE_SIDE) {
        mote_fail(error, MOTE_ERROR_INPUT, "%s is %d by %d pixels; each side must be from 1 to %d", name, width, height,
                  MAX_IMAGE_SIDE);
        return NULL;
    }
    uint8_t *pixels = mote_assets_take(assets, (size_t)width * (size_t)height, 4, name, error);
    if (!pixels) return NULL;
    mote_hashed_image *result = mote_arena_take(assets->arena, 1, sizeof *result);
    if (!result) mote_fail_memory(error);
    if (result) result->image = (mote_image){width, height, pixels};
    return result;
}

static const void *finish_image(mote_assets *assets, mote_hashed_image *result) {
    const mote_image *image = &result->image;
    result->hash = hash_bytes((uint64_t)image->width, image->pixels, (size_t)image->width * (size_t)image->height * 4);
    assets->hash = hash_word(assets->hash, result->hash);
    return result;
}

static const void *compute_image(mote_assets *assets, int index, mote_error *error) {
    mote_image size = {0};
    mote_builtin_texture(index, &size, NULL);
    mote_hashed_image *result = new_image(assets, size.width, size.height, "a built-in texture", error);
    if (!result) return NULL;
    if (mote_builtin_texture(index, &result->image, &assets->options->allocator)) return finish_image(assets, result);
    mote_fail_memory(error);
    return NULL;
}

static const void *decode_image(mote_assets *assets, const char *name, void *bytes, size_t size, mote_error *error) {
    const mote_effect_options *options = assets->options;
    mote_error reason = {0};
    mote_image image = {0};
    if (!options->decode_image) {
        mote_fail(&reason, MOTE_ERROR_UNSUPPORTED,
                  "there is no image decoder; set decode_image in the effect's options, or use a built-in texture");
    } else if (options->decode_image(options->user, bytes, size, &image, &reason)) {
        mote_hashed_image *result = new_image(assets, image.width, image.height, name, error);
        if (!result) return NULL;
        image = result->image;
        if (options->decode_image(options->user, bytes, size, &image, &reason)) {
            if (reason.status == MOTE_OK && *reason.message)
                result->warning = mote_arena_string(assets->arena, reason.message, strlen(reason.message));
            return finish_image(assets, result);
        }
    }
    return mote_fail_decoding(name, &reason, error);
}

static const void *copy_image(mote_assets *assets, const char *name, const mote_bound_asset *bound, mote_error *error) {
    const mote_image *given = bound->image;
    if (!given || !given->pixels) return mote_fail_binding(name, "an image", error);
    mote_hashed_image *result = new_image(assets, given->width, given->height, name, error);
    if (!result) return NULL;
    memcpy(result->image.pixels, given->pixels, (size_t)given->width * (size_t)given->height * 4);
    return finish_image(assets, result);
}

static const void *compute_mesh(mote_assets *assets, int index, mote_error *error) {
    return mote_builtin_mesh(assets, index, error);
}

const asset_type mote_image_asset = {ASSET_IMAGE,   "texture",    mote_builtin_texture_name,
                                     compute_image, decode_image, copy_image};

const mote_image *mote_assets_image(mote_assets *assets, const char *source, mote_error *error) {
    return mote_assets_load(assets, &mote_image_asset, source, error);
}

const char *mote_image_warning(const mote_image *image) {
    return ((const mote_hashed_image *)image)->warning;
}

const mote_mesh *mote_assets_mesh(mote_assets *assets, const char *source, mote_error *error) {
    static const asset_type type = {ASSET_MESH,
                                    "mesh",
                                    mote_builtin_mesh_name,
                                    compute_mesh,
                                    .copy = mote_mesh_copy,
                                    .decode_at = mote_mesh_read,
                                    .is_text = true};
    return mote_assets_load(assets, &type, source, error);
}
