/* What the importers' fuzz targets share: whatever imports must also compile. */
#ifndef MOTE_FUZZ_IMPORTS_H
#define MOTE_FUZZ_IMPORTS_H

#include "fuzz.h"
#include "mote/import.h"
#include "mote/media.h"

/* NOLINTNEXTLINE(readability-non-const-parameter): the signature is mote_file_reader's */
static inline bool read_no_file(void *user, const char *path, void *bytes, size_t *size, mote_error *error) {
    (void)user, (void)size, (void)error;
    bool seeks_project = !bytes && strcmp(path, "project.godot") == 0;
    const char *last_step = strrchr(path, '/');
    bool goes_up = strstr(path, "/../") || (last_step && strcmp(last_step, "/..") == 0);
    REQUIRE(seeks_project || strcmp(path, "folder") == 0 || (strncmp(path, "folder/", 7) == 0 && !goes_up));
    return false;
}

static inline void require_warning(void *user, const mote_error *warning) {
    (void)user;
    REQUIRE(warning->status == MOTE_OK && warning->message[warning->cause]);
}

static inline void require_compiles(const mote_imported_effect *imported) {
    REQUIRE(imported->name[0] && imported->name[0] != '.' && !strpbrk(imported->name, "/\\:"));
    mote_error error;
    mote_effect_options options = {.decode_image = mote_image_decode, .allocator = fuzz_allocator()};
    mote_effect *effect = mote_effect_parse(imported->text, &options, &error);
    if (!effect && error.status != MOTE_ERROR_MEMORY) fprintf(stderr, "%s\n%s", error.message, imported->text);
    REQUIRE(effect || error.status == MOTE_ERROR_MEMORY);
    mote_effect_release(effect);
}

/* Input in a format whose name lacks `word` is left to the target for that format. */
static inline int fuzz_import(const uint8_t *data, size_t size, const char *word) {
    const char *format = mote_import_format(data, size);
    if (format && !strstr(format, word)) return 0;
    mote_import_options options = {.name = "folder/input",
                                   .embed_textures = true,
                                   .read_file = read_no_file,
                                   .report = require_warning,
                                   .allocator = fuzz_allocator()};
    mote_error error;
    mote_import *import = mote_import_parse(data, size, &options, &error);
    if (!import) require_explained(&error);
    for (int i = 0; mote_import_effect(import, i); i++) require_compiles(mote_import_effect(import, i));
    mote_import_destroy(import);
    return 0;
}

#endif
