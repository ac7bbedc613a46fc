#include "source.h"

#include "bundled.h"
#include "edits.h"
#include "messages.h"
#include "mote/import.h"
#include "mote/media.h"
#include "output.h"

#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>

static void note_asset(void *user, const char *path) {
    path_list *list = &((source *)user)->assets;
    if (list->count == list->capacity) {
        int capacity = 2 * list->capacity + 8;
        char **larger = realloc(list->items, (size_t)capacity * sizeof *larger);
        if (larger) *list = (path_list){larger, list->count, capacity, list->incomplete};
    }
    char *copy = list->count < list->capacity ? format_text("%s", path) : NULL;
    if (copy) list->items[list->count++] = copy;
    if (!copy) list->incomplete = true;
}

/* The three functions below leave a failure in self->error, unprinted. */

static bool parse(source *self, const void *text, size_t size, const char *name) {
    self->document = mote_document_parse(text, size, &(mote_document_options){.name = name}, &self->error);
    return self->document != NULL;
}

static bool parse_file(source *self, const char *bytes, size_t size, const char *effect) {
#ifdef MOTE_WITH_IMPORT
    if (mote_import_format(bytes, size)) {
        mote_import_options wanted = {.name = self->path,
                                      .asset_root = self->given->asset_root,
                                      .effect = effect,
                                      .single = true,
                                      .embed_textures = true,
                                      .report = print_problem,
                                      .on_file = note_asset,
                                      .user = self};
        self->foreign = true;
        mote_import *import = mote_import_parse(bytes, size, &wanted, &self->error);
        const char *text = import ? mote_import_effect(import, 0)->text : NULL;
        bool parsed = text && parse(self, text, strlen(text), self->path);
        mote_import_destroy(import);
        return parsed;
    }
#endif
    if (!effect) return parse(self, bytes, size, self->path);
    mote_fail_at(&self->error, MOTE_ERROR_ARGUMENT, (mote_place){self->path},
                 "an effect file holds one effect, so leave out \"#%s\"", effect);
    return false;
}

static bool read_document(source *self, const char *name) {
    const char *effect;
    self->path = split_effect_name(name, &effect);
    if (!self->path) return mote_fail_memory(&self->error) == MOTE_OK;

    struct stat file;
    bool missing = stat(self->path, &file) != 0;
    mote_spelling spelling;
    const bundled_effect *bundled = find_bundled(name, &spelling);
    if (bundled && (missing || S_ISDIR(file.st_mode))) {
        free(self->path);
        self->path = NULL;
        return parse(self, bundled->text, bundled->size, bundled->name);
    }
    if (missing && !strpbrk(name, "./")) {
        mote_fail(&self->error, MOTE_ERROR_FILE, "there is no file or bundled effect \"%s\"; %s", name,
                  mote_spelling_advice(&spelling));
        return false;
    }
    size_t size;
    char *bytes = read_file(self->path, &size, &self->error);
    bool parsed = bytes && parse_file(self, bytes, size, effect);
    free(bytes);
    return parsed;
}

/* `wanted` gives the pass, and where warnings go. */
static mote_effect *compile(source *self, const mote_document *document, mote_effect_options wanted) {
    wanted.asset_root = self->given->asset_root;
    wanted.decode_image = mote_image_decode;
    wanted.decode_heights = mote_heights_decode;
    wanted.decode_mesh = mote_mesh_decode;
    wanted.on_file = note_asset;
    wanted.user = self;
    mote_effect *effect = mote_effect_compile(document, &wanted, &self->error);
    if (!self->assets.incomplete) return effect;
    mote_effect_release(effect);
    mote_fail_memory(&self->error);
    return NULL;
}

static bool fail(const source *self) {
    print_problem(NULL, &self->error);
    return false;
}

mote_effect *source_compile(source *self, const mote_document *document, mote_pass pass, float pass_scale) {
    mote_effect *effect = compile(self, document, (mote_effect_options){.pass = pass, .pass_scale = pass_scale});
    if (!effect) fail(self);
    return effect;
}

bool source_recompile(source *self) {
    mote_effect_release(self->effect);
    self->effect = source_compile(self, self->document, MOTE_PASS_COLOR, 0);
    return self->effect != NULL;
}

mote_document *source_copy_document(source *self) {
    size_t size;
    const char *text = mote_document_text(self->document, &size);
    mote_document *copy = mote_document_parse(text, size, &(mote_document_options){.name = self->path}, &self->error);
    if (!copy) fail(self);
    return copy;
}

bool source_open(source *self, const char *name, const options *given) {
    *self = (source){.given = given};
    if (!read_document(self, name)) return fail(self);
    for (int i = 0; i < given->edits.count; i++) {
        if (apply_edit(self->document, given->edits.items[i], &self->error) != MOTE_OK) return fail(self);
    }
    /* Before --endless removes any line, so that messages give the file's own line numbers. */
    self->effect = compile(self, self->document, (mote_effect_options){.report = print_problem});
    if (!self->effect || !has_option(given, ENDLESS)) return self->effect != NULL;

    bool changed = false;
    if (make_endless(self->document, &changed, &self->error) != MOTE_OK) return fail(self);
    return !changed || source_recompile(self);
}

void source_close(source *self) {
    mote_effect_release(self->effect);
    mote_document_destroy(self->document);
    for (int i = 0; i < self->assets.count; i++) free(self->assets.items[i]);
    free(self->assets.items);
    free(self->path);
    *self = (source){0};
}

static bool is_same_file(const char *path, const char *other_path) {
    struct stat file, other;
    return stat(path, &file) == 0 && stat(other_path, &other) == 0 && file.st_dev == other.st_dev &&
           file.st_ino == other.st_ino;
}

/* Whether two paths have one name in one folder, even if no file is there. */
static bool is_same_place(const char *path, const char *other) {
    if (strcmp(without_folder(path), without_folder(other)) != 0) return false;
    char folder[PATH_MAX], other_folder[PATH_MAX];
    snprintf(folder, sizeof folder, "%.*s.", (int)(without_folder(path) - path), path);
    snprintf(other_folder, sizeof other_folder, "%.*s.", (int)(without_folder(other) - other), other);
    return is_same_file(folder, other_folder);
}

bool source_reads(const source *self, const char *path) {
    for (int i = 0; i < self->assets.count; i++) {
        if (is_same_file(self->assets.items[i], path) || is_same_place(self->assets.items[i], path)) return true;
    }
    return self->path && is_same_file(self->path, path);
}
