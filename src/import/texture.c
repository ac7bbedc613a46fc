#include "import/texture.h"

#include "base/asset_root.h"
#include "base/words.h"
#include "import/packing.h"
#include "mote/media.h"

enum { LONGEST_PATH = 1024 };
#define MOST_DECODED_BYTES ((size_t)1 << 30)

typedef struct {
    mote_importer *importer;
    const mote_texture_request *request;
    mote_foreign_texture *texture;
    mote_error problem; /* why the last image that was there could not be used */
} search;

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

static void adjust(const mote_image *image, const mote_texture_request *request) {
    size_t row = (size_t)image->width * 4, size = row * (size_t)image->height;
    for (size_t top = 0, bottom = size - row; request->flip && top < bottom; top += row, bottom -= row) {
        for (size_t i = 0; i < row; i++) {
            uint8_t kept = image->pixels[top + i];
            image->pixels[top + i] = image->pixels[bottom + i];
            image->pixels[bottom + i] = kept;
        }
    }
    for (uint8_t *pixel = image->pixels; request->alpha_twice && pixel < image->pixels + size; pixel += 4) {
        for (int channel = 0; channel < 3; channel++)
            pixel[channel] = (uint8_t)((pixel[channel] * pixel[3] + 127) / 255);
    }
}

static bool keep_png_bytes(void *user, const void *bytes, size_t size) {
    search *self = user;
    return mote_importer_append(self->importer, &self->texture->png, bytes, size);
}

static void convert_image(search *self, const mote_bytes *file) {
    mote_importer *importer = self->importer;
    mote_image image = {0};
    if (!mote_image_decode(NULL, file->items, file->count, &image, &self->problem)) return;
    size_t size = (size_t)image.width * (size_t)image.height * 4;
    if (size > MOST_DECODED_BYTES - importer->decoded_bytes) {
        mote_fail(&self->problem, MOTE_ERROR_INPUT, "with it, the file's images pass the limit of 1 GiB");
        return;
    }
    importer->decoded_bytes += size;
    image.pixels = mote_allocate(importer->allocator, size);
    if (!image.pixels) {
        mote_fail_memory(&self->problem);
    } else if (mote_image_decode(NULL, file->items, file->count, &image, &self->problem)) {
        adjust(&image, self->request);
        self->texture->aspect = (double)image.height / image.width;
        if (mote_png_encode(&image, keep_png_bytes, self, NULL)) mote_fail_memory(&self->problem);
    }
    mote_free(importer->allocator, image.pixels);
}

static bool is_over(const search *self) {
    return self->texture->png.count || self->problem.status == MOTE_ERROR_MEMORY;
}

static void try_file(search *self, const char *path) {
    const mote_import_options *options = &self->importer->options;
    mote_file_reader *read_file = options->read_file ? options->read_file : mote_system_read;
    mote_error absent = {0};
    mote_bytes file = {0};
    if (!read_file(options->user, path, NULL, &file.count, &absent)) return;
    if (file.count > MOST_BYTES) {
        mote_fail(&self->problem, MOTE_ERROR_INPUT, "it is larger than 64 MiB");
        return;
    }
    file.items = mote_allocate(self->importer->allocator, file.count);
    if (!file.items) {
        mote_fail_memory(&self->problem);
    } else if (read_file(options->user, path, file.items, &file.count, &absent)) {
        convert_image(self, &file);
    }
    mote_free(self->importer->allocator, file.items);
}

/* Nobody knows what folder a foreign path was meant from, so each of its tails is tried: a/b/c.png, b/c.png, c.png. */
static void try_tails(search *self, mote_asset_root where) {
    const mote_import_options *options = &self->importer->options;
    for (const char *tail = self->request->path; tail && !is_over(self); tail = strpbrk(tail, "/\\")) {
        tail += strspn(tail, "/\\");
        mote_location location;
        if (!mote_locate(where, tail, &location, NULL)) continue;
        if (options->on_file) options->on_file(options->user, location.shown);
        try_file(self, location.real);
    }
}

static void try_folders(search *self) {
    const mote_import_options *options = &self->importer->options;
    bool by_text = options->read_file != NULL;
    char folder[PATH_SIZE];
    try_tails(self, (mote_asset_root){folder, mote_own_folder(options->name, by_text, folder), by_text});
    if (!options->asset_root) return;
    if (strstr(self->request->path, "..")) try_tails(self, (mote_asset_root){folder, options->asset_root, by_text});
    try_tails(self, (mote_asset_root){options->asset_root, options->asset_root, by_text});
}

static void warn_of_stand_in(const search *self) {
    const mote_texture_request *request = self->request;
    const char *builtin = self->texture->builtin, *name = request->path ? request->path : request->hint;
    mote_excerpt shown = mote_excerpt_of(name ? name : "", name ? strlen(name) : 0);
    if (self->problem.status) {
        mote_importer_warn(self->importer, request->offset,
                           "the texture \"%s\" cannot be used (%s); builtin:%s stands in", shown.text,
                           self->problem.message + self->problem.cause, builtin);
    } else if (request->path) {
        mote_importer_warn(
            self->importer, request->offset,
            "the texture \"%s\" is not beside this file; builtin:%s stands in. If it lies in another folder, name that with --asset-root (asset_root in a host's options)",
            shown.text, builtin);
    } else if (request->hint) {
        mote_importer_warn(self->importer, request->offset, "the texture, %s, names no file; builtin:%s stands in",
                           shown.text, builtin);
    } else {
        mote_importer_warn(self->importer, request->offset, "there is no texture; builtin:%s stands in", builtin);
    }
}

bool mote_texture_fetch(mote_importer *importer, const mote_texture_request *request, mote_foreign_texture *texture) {
    *texture = (mote_foreign_texture){.aspect = 1};
    search self = {importer, request, texture, {0}};
    if (request->path && strlen(request->path) < LONGEST_PATH) try_folders(&self);
    if (request->data && !is_over(&self)) {
        mote_bytes file = {0};
        if (mote_decode_embedded(importer->allocator, request->data, &file, &self.problem) == MOTE_OK)
            convert_image(&self, &file);
        mote_free(importer->allocator, file.items);
    }
    if (self.problem.status == MOTE_ERROR_MEMORY) {
        mote_free(importer->allocator, texture->png.items);
        return mote_importer_out_of_memory(importer);
    }
    if (texture->png.count) return true;
    texture->builtin = nearest_builtin(request->path ? request->path : request->hint ? request->hint : "");
    warn_of_stand_in(&self);
    return true;
}
