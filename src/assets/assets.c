/* From a source to an image or a mesh: what the two have in common, and the decoding of images. */
#include "assets/assets.h"

#include "assets/builtin.h"
#include "assets/cache.h"
#include "assets/obj.h"
#include "base/data_uri.h"
#include "base/error.h"
#include "base/hash.h"
#include "base/words.h"

typedef struct {
    mote_asset_kind kind;
    const char *noun;
    const char *(*builtin_name)(int index);
    const void *(*compute)(mote_assets *assets, int index, mote_error *error);
    const void *(*decode)(mote_assets *assets, const char *name, void *bytes, size_t size, mote_error *error);
} asset_type;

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
        if (options->decode_image(options->user, bytes, size, &image, &reason)) return finish_image(assets, result);
    }
    mote_fail(error, reason.status ? reason.status : MOTE_ERROR_INPUT, "cannot decode %s: %.500s", name,
              reason.message[0] ? reason.message : "it is not an image that the decoder knows");
    return NULL;
}

static const void *decode_mesh(mote_assets *assets, const char *name, void *bytes, size_t size, mote_error *error) {
    return mote_obj_read(assets, name, bytes, size, error);
}

static const void *compute_mesh(mote_assets *assets, int index, mote_error *error) {
    return mote_builtin_mesh(assets, index, error);
}

static const void *load_builtin(mote_assets *assets, const asset_type *type, const char *name, mote_error *error) {
    mote_spelling spelling = {.typed = name, .length = strlen(name)};
    for (int index = 0; type->builtin_name(index); index++) {
        if (!mote_words_equal(name, type->builtin_name(index))) continue;
        const void **slot = mote_assets_slot(assets, type->kind, &index, sizeof index, error);
        if (slot && !*slot) *slot = type->compute(assets, index, error);
        return slot ? *slot : NULL;
    }
    for (int index = 0; type->builtin_name(index); index++) mote_spelling_offer(&spelling, type->builtin_name(index));
    mote_fail(error, MOTE_ERROR_INPUT, "there is no built-in %s \"%.100s\"; %s", type->noun, name,
              mote_spelling_advice(&spelling));
    return NULL;
}

static const void *load_data(mote_assets *assets, const asset_type *type, const char *uri, mote_error *error) {
    const void **slot = mote_assets_slot(assets, type->kind, uri, strlen(uri), error);
    if (!slot || *slot) return slot ? *slot : NULL;
    size_t size = 0;
    void *bytes = mote_data_uri_decode(uri, &assets->options->allocator, &size, error);
    if (bytes) *slot = type->decode(assets, "the data: URI", bytes, size, error);
    mote_free(&assets->options->allocator, bytes);
    return *slot;
}

static bool locate(const mote_assets *assets, const char *source, mote_location *location, mote_error *error) {
    const mote_effect_options *options = assets->options;
    char folder[PATH_SIZE];
    mote_asset_root where = {folder, options->asset_root, options->read_file != NULL};
    const char *own = mote_own_folder(assets->effect_path, where.by_text, folder);
    if (!where.root) where.root = own;
    mote_asset_root working = {folder, "", where.by_text};
    return (options->allow_working_folder && mote_locate(working, source, location, NULL)) ||
           mote_locate(where, source, location, error);
}

static const void *load_file(mote_assets *assets, const asset_type *type, const char *source, mote_error *error) {
    const mote_allocator *allocator = &assets->options->allocator;
    mote_location location;
    if (!locate(assets, source, &location, error)) return NULL;
    const void **slot = mote_assets_slot(assets, type->kind, location.real, strlen(location.real), error);
    if (!slot || *slot) return slot ? *slot : NULL;

    const char *path = mote_arena_string(assets->arena, location.shown, strlen(location.shown));
    if (!path || !array_push(allocator, &assets->files, path)) {
        mote_fail_memory(error);
        return NULL;
    }
    if (assets->options->on_file) assets->options->on_file(assets->options->user, path);
    char name[304];
    (void)snprintf(name, sizeof name, "\"%.300s\"", source);
    size_t size = 0;
    void *bytes = mote_read_asset(assets->options, &location, &size, error);
    if (bytes) *slot = type->decode(assets, name, bytes, size, error);
    mote_free(allocator, bytes);
    return *slot;
}

static const void *load(mote_assets *assets, const asset_type *type, const char *source, mote_error *error) {
    size_t scheme = strcspn(source, ":");
    if (source[scheme] && mote_word_matches(source, scheme, "builtin")) {
        return load_builtin(assets, type, source + scheme + 1, error);
    }
    if (source[scheme] && mote_word_matches(source, scheme, "data")) return load_data(assets, type, source, error);
    return load_file(assets, type, source, error);
}

const mote_image *mote_assets_image(mote_assets *assets, const char *source, mote_error *error) {
    static const asset_type type = {ASSET_IMAGE, "texture", mote_builtin_texture_name, compute_image, decode_image};
    return load(assets, &type, source, error);
}

const mote_mesh *mote_assets_mesh(mote_assets *assets, const char *source, mote_error *error) {
    static const asset_type type = {ASSET_MESH, "mesh", mote_builtin_mesh_name, compute_mesh, decode_mesh};
    return load(assets, &type, source, error);
}
