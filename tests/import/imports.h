/* Imports from memory, with at most one file on a pretended disk. */
#ifndef MOTE_TESTS_IMPORTS_H
#define MOTE_TESTS_IMPORTS_H

#include "mote/import.h"
#include "mote/media.h"
#include "support/test.h"

#include <stdio.h>

#define PLIST(entries) "<?xml version='1.0'?>\n<plist><dict>" entries "</dict></plist>"
#define REAL(key, value) "<key>" #key "</key><real>" #value "</real>"
#define PEX(elements) "<particleEmitterConfig>" elements "</particleEmitterConfig>"

#define assert_lacks(text, part)                                                                                       \
    do {                                                                                                               \
        if (strstr(text, part)) fail_with("\"%s\" is in: %s", part, text);                                             \
    } while (0)

typedef struct {
    char bytes[1024];
    size_t size;
} small_file;

typedef struct {
    mote_import_options options; /* set any before importing */
    const char *path;
    small_file file;

    mote_import *import;
    mote_error error;
    char warnings[4096], paths_tried[1024];
} trial;

static inline void append_line(char *log, size_t room, const char *line) {
    (void)snprintf(log + strlen(log), room - strlen(log), "%s\n", line);
}

static inline void hear_warning(void *user, const mote_error *warning) {
    trial *self = user;
    assert_int_equal(warning->status, MOTE_OK);
    append_line(self->warnings, sizeof self->warnings, warning->message);
}

static inline bool read_pretended(void *user, const char *path, void *bytes, size_t *size, mote_error *error) {
    (void)error;
    trial *self = user;
    if (!bytes) append_line(self->paths_tried, sizeof self->paths_tried, path);
    if (!self->path || strcmp(path, self->path) != 0) return false;
    *size = self->file.size;
    if (bytes) memcpy(bytes, self->file.bytes, *size);
    return true;
}

/* Frees the trial's last import, if it has one. */
static inline bool try_bytes(trial *self, const void *bytes, size_t size) {
    mote_import_destroy(self->import);
    self->warnings[0] = self->paths_tried[0] = 0;
    if (!self->options.name) self->options.name = "art/a.txt";
    self->options.read_file = read_pretended;
    self->options.report = hear_warning;
    self->options.user = self;
    self->import = mote_import_parse(bytes, size, &self->options, &self->error);
    return self->import != NULL;
}

/* Returns the first effect's text. */
static inline const char *import_text(trial *self, const char *text) {
    if (!try_bytes(self, text, strlen(text))) fail_with("%s", self->error.message);
    return mote_import_effect(self->import, 0)->text;
}

static inline void expect_refused(const char *text, const char *words) {
    trial self = {0};
    assert_false(try_bytes(&self, text, strlen(text)));
    assert_contains(self.error.message, words);
}

#endif
