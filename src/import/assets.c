#include "import/assets.h"

#include "base/data_uri.h"
#include "base/words.h"
#include "import/files.h"

enum { STAND_IN_SIDE = 64 };

typedef struct {
    mote_asset asset;
    mote_imported_asset file; /* has no name if the art is embedded */
    const char *problem;      /* why there is no asset */
} entry;

const char *mote_importer_base64(mote_importer *importer, const char *prefix, const char *bytes, size_t size) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    size_t length = strlen(prefix);
    char *uri = mote_importer_take(importer, length + (size + 2) / 3 * 4 + 1, 1);
    if (!uri) return "";
    memcpy(uri, prefix, length + 1);
    for (size_t at = 0; at < size; at += 3) {
        size_t count = MIN(size - at, 3);
        uint32_t bits = 0;
        for (size_t i = 0; i < count; i++) bits |= (uint32_t)(uint8_t)bytes[at + i] << (16 - 8 * i);
        for (size_t i = 0; i < 4; i++) uri[length++] = (char)(i <= count ? digits[bits >> (18 - 6 * i) & 63] : '=');
    }
    return uri;
}

static const char *data_uri(mote_importer *importer, const mote_art *art) {
    importer->read_bytes += art->bytes.count;
    const char *prefix = mote_importer_format(importer, "data:%s;base64,", art->media_type);
    return mote_importer_base64(importer, prefix, art->bytes.items, art->bytes.count);
}

static mote_imported_effect *present_effect(const mote_importer *importer) {
    return &importer->result->effects.items[importer->result->effects.count - 1];
}

/* An effect's first image is NAME.mote.png, and its other art NAME.LABEL.mote.png or .obj. */
static mote_imported_asset add_file(mote_importer *importer, const char *label, const mote_art *art) {
    mote_import *result = importer->result;
    const char *stem = importer->effect_name;
    label = file_name_of(label);
    if (!art->width || present_effect(importer)->texture_name)
        stem = mote_importer_format(importer, "%s.%.*s", stem, (int)stem_length(label), label);
    stem = mote_unique_name(importer, &importer->asset_names, stem, strlen(stem));
    const char *name = mote_importer_format(importer, "%s.mote.%s", stem, art->extension);
    mote_imported_asset file = {mote_arena_string(&result->arena, name, strlen(name)),
                                mote_arena_string(&result->arena, art->bytes.items, art->bytes.count),
                                art->bytes.count};
    if (!file.name || !file.bytes || !array_push(importer->allocator, &result->assets, file))
        mote_importer_out_of_memory(importer);
    return file;
}

static mote_asset use(mote_importer *importer, const entry *kept) {
    if (!kept) return (mote_asset){NULL, STAND_IN_SIDE, STAND_IN_SIDE};
    mote_imported_effect *effect = present_effect(importer);
    if (kept->asset.width && !effect->texture_name) {
        effect->texture_name = kept->file.name;
        effect->texture = kept->file.bytes;
        effect->texture_size = kept->file.size;
    }
    return kept->asset;
}

/* Notes the art under its key, or with a `problem` why there is none. Frees the art's bytes. */
static const entry *keep(mote_importer *importer, const char *key, const char *label, mote_art art,
                         const mote_error *problem) {
    if (problem && problem->status == MOTE_ERROR_MEMORY) mote_importer_out_of_memory(importer);
    entry *kept = mote_importer_take(importer, 1, sizeof *kept);
    mote_json *source = mote_json_of(importer, "''");
    if (source && problem) {
        kept->problem = mote_importer_format(importer, "%s", problem->message + problem->cause);
    } else if (source) {
        if (!importer->options.embed_textures) kept->file = add_file(importer, label, &art);
        source->text = importer->options.embed_textures ? data_uri(importer, &art) : kept->file.name;
        source->stand_in = art.width ? "builtin:square" : "builtin:cube";
        kept->asset = (mote_asset){source, art.width, art.height};
    }
    mote_free(importer->allocator, art.bytes.items);
    mote_memo_set(importer, &importer->assets, key, kept);
    return has_failed(importer) ? NULL : kept;
}

mote_asset mote_asset_find(mote_importer *importer, const char *key) {
    return use(importer, mote_memo_find(&importer->assets, key));
}

mote_asset mote_asset_keep(mote_importer *importer, const char *key, const char *label, mote_art art) {
    return use(importer, keep(importer, key, label, art, NULL));
}

static const char *image_key(mote_importer *importer, const char *origin, mote_image_changes changes) {
    return mote_importer_format(importer, "image %d%d%d%d %s", changes.flip, changes.alpha_twice,
                                changes.alpha_from_gray, changes.no_alpha, origin);
}

/* An image with these changes, or with none a mesh. NULL if there is no such file. */
static const entry *load_file(mote_importer *importer, const char *path, const mote_image_changes *changes) {
    mote_location location;
    if (!mote_foreign_find(importer, path, &location)) return NULL;
    const char *key = changes ? image_key(importer, location.real, *changes)
                              : mote_importer_format(importer, "mesh %s", location.real);
    const entry *kept = mote_memo_find(&importer->assets, key);
    if (kept) return kept;

    mote_bytes file = {0};
    mote_art art = {0};
    mote_error problem = {0};
    bool done = mote_foreign_read(importer, location.real, &file, &problem);
    if (done && changes) {
        done = mote_art_from_image(importer, &file, *changes, &art, &problem);
    } else if (done && mote_words_equal(path + stem_length(path), ".obj")) {
        return keep(importer, key, path, obj_art(file), NULL);
    } else if (done) {
        done = mote_art_from_mesh(importer, &file, location.real, &art, &problem);
    }
    if (done) mote_art_warn(importer, path, &problem);
    mote_free(importer->allocator, file.items);
    return keep(importer, key, path, art, done ? NULL : &problem);
}

/* Decodes a data: URI, and then gzip or zlib if either is there. */
static bool decode_embedded(mote_importer *importer, const char *uri, mote_bytes *bytes, mote_error *problem) {
    enum { GZIP = 0x1f, ZLIB = 0x78 }; /* first bytes, which no image format shares */
    bytes->items = mote_data_uri_decode(uri, importer->allocator, &bytes->count, problem);
    if (!bytes->items) {
        if (problem->status != MOTE_ERROR_MEMORY) mote_fail(problem, MOTE_ERROR_INPUT, "its base64 is damaged");
        return false;
    }
    if (!bytes->count || (bytes->items[0] != GZIP && bytes->items[0] != ZLIB)) return true;
    mote_bytes packed = *bytes;
    *bytes = (mote_bytes){0};
    bool done = mote_art_unpack(importer, &packed, bytes, problem);
    mote_free(importer->allocator, packed.items);
    return done;
}

static const entry *load_embedded(mote_importer *importer, const mote_texture_request *request) {
    /* By its address, so that a long text which many emitters share is not gone through for each. */
    const char *address = mote_importer_format(importer, "at %zu", (size_t)(uintptr_t)request->data);
    const char *key = image_key(importer, address, request->changes);
    const entry *kept = mote_memo_find(&importer->assets, key);
    if (kept) return kept;
    mote_bytes file = {0};
    mote_art art = {0};
    mote_error problem = {0};
    bool done = decode_embedded(importer, request->data, &file, &problem) &&
                mote_art_from_image(importer, &file, request->changes, &art, &problem);
    const char *label = request->path ? request->path : "image";
    if (done) mote_art_warn(importer, label, &problem);
    mote_free(importer->allocator, file.items);
    return keep(importer, key, label, art, done ? NULL : &problem);
}

static bool is_letter(char c) {
    return (c | 0x20) >= 'a' && (c | 0x20) <= 'z';
}

/* Short words count only at the start of one: there is no ring in "spring". */
static const char *nearest_builtin(const char *name) {
    static const char *const words[][2] = {
        {"snow", "snowflake"}, {"flake", "snowflake"}, {"rain", "raindrop"}, {"drop", "raindrop"}, {"smoke", "smoke"},
        {"cloud", "smoke"},    {"fog", "smoke"},       {"dust", "smoke"},    {"spark", "spark"},   {"spike", "spark"},
        {"flare", "spark"},    {"star", "star"},       {"ring", "ring"},     {"bubble", "ring"},   {"disc", "disc"},
        {"circle", "disc"},    {"square", "square"}};
    name = file_name_of(name);
    for (const char *at = name; *at; at++) {
        for (int i = 0; i < COUNT_OF(words); i++) {
            size_t length = strlen(words[i][0]);
            bool counts = length > 4 || at == name || !is_letter(at[-1]);
            if (counts && mote_word_matches(at, length, words[i][0])) return words[i][1];
        }
    }
    return "soft";
}

static mote_asset stand_in(mote_importer *importer, const char *kind, const mote_texture_request *request,
                           const entry *tried, const char *builtin) {
    const char *name = request->path ? request->path : request->hint ? request->hint : "";
    mote_excerpt shown = excerpt_of(strlen(name) < sizeof shown.text - 4 ? name : file_name_of(name));
    if (tried) {
        mote_importer_warn(importer, request->place, "the %s \"%s\" cannot be used (%s); builtin:%s stands in", kind,
                           shown.text, tried->problem, builtin);
    } else if (request->path) {
        mote_importer_warn(
            importer, request->place,
            "the %s \"%s\" is not %s; builtin:%s stands in. If it lies in another folder, name that with "
            "--asset-root (asset_root in a host's options)",
            kind, shown.text, importer->project ? "in the project's folder" : "beside this file", builtin);
    } else if (request->hint) {
        mote_importer_warn(importer, request->place, "the %s, %s, names no file; builtin:%s stands in", kind,
                           shown.text, builtin);
    } else {
        mote_importer_warn(importer, request->place, "there is no %s; builtin:%s stands in", kind, builtin);
    }
    return (mote_asset){mote_formula_of(importer, "builtin:%s", builtin), STAND_IN_SIDE, STAND_IN_SIDE, true};
}

mote_asset mote_texture_fetch(mote_importer *importer, const mote_texture_request *request) {
    const entry *kept = request->path ? load_file(importer, request->path, &request->changes) : NULL;
    if (request->data && (!kept || kept->problem)) kept = load_embedded(importer, request);
    if (kept && !kept->problem) return use(importer, kept);
    const char *name = request->path ? request->path : request->hint ? request->hint : "";
    return stand_in(importer, "texture", request, kept, nearest_builtin(name));
}

mote_json *mote_sprite_texture(mote_asset texture) {
    return texture.source && strcmp(texture.source->text, "builtin:soft") != 0 ? texture.source : NULL;
}

mote_asset mote_mesh_fetch(mote_importer *importer, const char *path, mote_place place) {
    const entry *kept = load_file(importer, path, NULL);
    if (kept && !kept->problem) return use(importer, kept);
    return stand_in(importer, "mesh", &(mote_texture_request){.path = path, .place = place}, kept, "sphere");
}
