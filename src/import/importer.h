/* One import while it runs. A function that returns false or NULL has already filled in the error. */
#ifndef MOTE_IMPORT_IMPORTER_H
#define MOTE_IMPORT_IMPORTER_H

#include "base/error.h"
#include "base/memory.h"
#include "mote/import.h"

#define MOST_BYTES ((size_t)64 << 20) /* of a foreign file, or an image file */
#define NOWHERE SIZE_MAX              /* the offset of a problem that has no place in the text */
#define LARGEST_NUMBER 1e9            /* what is computed from such numbers still fits a float */
#define MOST_BIRTHS 1e8               /* the effect format's limit on a rate or count */
#define PI 3.14159265358979323846

typedef ARRAY(char) mote_bytes;

/* An effect that a file holds. */
typedef struct {
    const char *name;
    size_t offset;
    int namesakes; /* later ones that asked for this name */
} mote_found_effect;

struct mote_import {
    mote_arena arena;
    ARRAY(mote_imported_effect) effects;
};

typedef struct {
    mote_import_options options; /* with a name */
    const mote_allocator *allocator;
    mote_error *error;
    mote_import *result;

    const char *bytes; /* the file as it was saved */
    size_t byte_count;
    char *text; /* the same as terminated UTF-8, though not checked to be; offsets count from here */
    size_t size;
    bool was_utf16;

    mote_arena scratch; /* lasts until the import is finished */
    ARRAY(mote_found_effect) found;
    int warnings;
    size_t decoded_bytes;

    /* These keep the reading of many presets from multiplying the work. */
    size_t scanned_bytes;
    size_t unclosed_from[2]; /* no JavaScript comment, and no HTML comment, is closed after here; 0 if unknown */
} mote_importer;

typedef struct {
    const char *name;
    /* Offers each effect in the text. NULL if a file is one effect. */
    bool (*find)(mote_importer *importer);
    /* Adds one effect to the result. NULL if the format is not read. */
    bool (*convert)(mote_importer *importer, mote_found_effect effect);
} mote_foreign_format;

/* NULL unless the terminated text looks foreign. */
const mote_foreign_format *mote_recognize(const char *text, size_t size);

/* Notes an effect. Its name is made safe and unique; an empty one becomes the file's. */
bool mote_importer_offer(mote_importer *importer, const char *name, size_t length, size_t offset);

PRINTF_LIKE(3) void mote_importer_warn(mote_importer *importer, size_t offset, const char *format, ...);

/* These two return false. */
PRINTF_LIKE(3) bool mote_importer_refuse(mote_importer *importer, size_t offset, const char *format, ...);
bool mote_importer_out_of_memory(mote_importer *importer);

/* A terminated copy in the scratch arena. */
char *mote_importer_copy(mote_importer *importer, const char *text, size_t length);

/* Keeps a terminator after the bytes. */
bool mote_importer_append(mote_importer *importer, mote_bytes *bytes, const void *more, size_t size);

/* A piece of a foreign file, cut short and made fit to print. */
typedef struct {
    char text[64];
} mote_excerpt;

mote_excerpt mote_excerpt_of(const char *text, size_t length);

static inline bool is_separator(char c) {
    return c == '/' || c == '\\';
}

static inline const char *file_name_of(const char *path) {
    for (const char *at = path; *at; at++) {
        if (is_separator(*at)) path = at + 1;
    }
    return path;
}

static inline double clamp(double value, double least, double most) {
    return value < least ? least : value > most ? most : value;
}

#endif
