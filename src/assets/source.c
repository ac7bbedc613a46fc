/* What a source names: something that the host has bound, a built-in asset, a data: URI or a file. */
#include "assets/source.h"

#include "base/data_uri.h"
#include "base/error.h"
#include "base/mesh_formats.h"
#include "base/unicode.h"
#include "base/words.h"

typedef struct {
    char text[304];
} quoted_name;

static quoted_name quoted(const char *source) {
    quoted_name made;
    (void)snprintf(made.text, sizeof made.text, "\"%.300s\"", source);
    return made;
}

const void *mote_fail_decoding(const char *name, const mote_error *reason, mote_error *error) {
    mote_fail(error, reason->status ? reason->status : MOTE_ERROR_INPUT, "cannot decode %s: %.500s", name,
              reason->message[0] ? reason->message : "the decoder does not know its format");
    return NULL;
}

const void *mote_fail_binding(const char *name, const char *wanted, mote_error *error) {
    mote_fail(error, MOTE_ERROR_ARGUMENT, "what the program has bound to %s must be %s", name, wanted);
    return NULL;
}

static const void *load_builtin(mote_assets *assets, const asset_type *type, const char *name, mote_error *error) {
    if (!type->builtin_name) {
        mote_fail(error, MOTE_ERROR_INPUT, "there is no built-in %s; name a file", type->noun);
        return NULL;
    }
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

/* A binary mesh comes through mote_text_decode unchanged; except an STL, whose first zeros would pass for UTF-16. */
static const void *decode(mote_assets *assets, const asset_type *type, const char *name, const char *path, void *bytes,
                          size_t size, mote_error *error) {
    mote_decoded_text file = {bytes, size};
    if (type->is_text && !is_binary_stl(bytes, size)) file = mote_text_decode(bytes, size, &assets->options->allocator);
    const void *asset = NULL;
    if (!file.text) {
        mote_fail_memory(error);
    } else if (file.damaged) {
        mote_fail(error, MOTE_ERROR_INPUT, "%s is damaged or cut short", name);
    } else {
        asset = type->decode_at ? type->decode_at(assets, name, path, file.text, file.size, error)
                                : type->decode(assets, name, file.text, file.size, error);
    }
    if (file.text != bytes) mote_free(&assets->options->allocator, file.text);
    return asset;
}

static const void *load_data(mote_assets *assets, const asset_type *type, const char *uri, mote_error *error) {
    const void **slot = mote_assets_slot(assets, type->kind, uri, strlen(uri), error);
    if (!slot || *slot) return slot ? *slot : NULL;
    size_t size = 0;
    void *bytes = mote_data_uri_decode(uri, &assets->options->allocator, &size, error);
    if (bytes) *slot = decode(assets, type, "the data: URI", "", bytes, size, error);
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

static void *read_at(mote_assets *assets, const mote_location *location, size_t *size, mote_error *error) {
    const char *path = mote_arena_string(assets->arena, location->shown, strlen(location->shown));
    if (!path || !array_push(&assets->options->allocator, &assets->files, path)) {
        mote_fail_memory(error);
        return NULL;
    }
    if (assets->options->on_file) assets->options->on_file(assets->options->user, path);
    return mote_read_asset(assets->options, location, size, error);
}

void *mote_assets_read(mote_assets *assets, const char *path, size_t *size, mote_error *error) {
    mote_location location;
    return locate(assets, path, &location, error) ? read_at(assets, &location, size, error) : NULL;
}

static const void *load_file(mote_assets *assets, const asset_type *type, const char *source, mote_error *error) {
    mote_location location;
    if (!locate(assets, source, &location, error)) return NULL;
    const void **slot = mote_assets_slot(assets, type->kind, location.real, strlen(location.real), error);
    if (!slot || *slot) return slot ? *slot : NULL;
    size_t size = 0;
    void *bytes = read_at(assets, &location, &size, error);
    if (bytes) *slot = decode(assets, type, quoted(source).text, source, bytes, size, error);
    mote_free(&assets->options->allocator, bytes);
    return *slot;
}

static const void *load_bound(mote_assets *assets, const asset_type *type, const mote_bound_asset *bound,
                              mote_error *error) {
    if (!IS_CLEAR(bound->reserved)) {
        mote_fail(error, MOTE_ERROR_ARGUMENT, RESERVED_FAULT);
        return NULL;
    }
    const uint64_t key[] = {0, (uintptr_t)bound}; /* which no path or index can equal */
    const void **slot = mote_assets_slot(assets, type->kind, key, sizeof key, error);
    if (slot && !*slot) *slot = type->copy(assets, quoted(bound->name).text, bound, error);
    return slot ? *slot : NULL;
}

const void *mote_assets_load(mote_assets *assets, const asset_type *type, const char *source, mote_error *error) {
    const mote_effect_options *options = assets->options;
    for (int i = 0; options->assets && i < options->asset_count; i++) {
        const mote_bound_asset *bound = &options->assets[i];
        if (bound->name && strcmp(bound->name, source) == 0) return load_bound(assets, type, bound, error);
    }
    size_t scheme = strcspn(source, ":");
    if (source[scheme] && mote_word_matches(source, scheme, "builtin")) {
        return load_builtin(assets, type, source + scheme + 1, error);
    }
    if (source[scheme] && mote_word_matches(source, scheme, "data")) return load_data(assets, type, source, error);
    return load_file(assets, type, source, error);
}
