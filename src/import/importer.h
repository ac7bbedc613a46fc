/* One import while it runs: its input, its memory, and its messages.
 *
 * The first failure is remembered, and ends the import when the format's function returns. So code that builds a result
 * needs no checks of its own, as long as it copes with NULL. A function that returns false has noted its failure. */
#ifndef MOTE_IMPORT_IMPORTER_H
#define MOTE_IMPORT_IMPORTER_H

#include "base/error.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "mote/import.h"

#define MOST_BYTES ((size_t)64 << 20) /* of any file that is read or written */
#define NOWHERE ((mote_place){0})     /* the place of a problem with the file as a whole */
#define LARGEST_NUMBER 1e9            /* what is computed from such numbers still fits a float */
#define MOST_BIRTHS 1e8               /* the effect format's limit on a rate or count */
#define PI 3.14159265358979323846

typedef ARRAY(char) mote_bytes;

/* A file in memory. It lasts until the import is finished. */
typedef struct {
    const char *path;
    const char *bytes; /* as it was saved */
    size_t byte_count;
    const char *text; /* the same as terminated UTF-8, though not checked to be; NULL until mote_foreign_decode */
    size_t size;
    mote_place *marks; /* the places of evenly spaced offsets in the text; NULL until one is asked for */
    void *parsed;      /* whatever its format has made of it */
} mote_foreign_file;

/* An effect that a file holds. */
typedef struct {
    const char *name;
    const void *start; /* where it lies, in whatever form its format chose */
} mote_found_effect;

/* Things that were made once, by key. Keys differ by letter case, as paths do. All zero is empty. */
typedef struct {
    struct mote_memo_entry {
        const char *key;
        void *value;
    } * entries;
    size_t count, capacity;
} mote_memo;

struct mote_import {
    mote_arena arena;
    ARRAY(mote_imported_effect) effects;
    ARRAY(mote_imported_asset) assets;
};

typedef struct {
    mote_import_options options; /* with a name */
    const mote_allocator *allocator;
    mote_error failure; /* its status is MOTE_OK until there is one */
    mote_import *result;

    mote_foreign_file file;
    mote_document *document; /* the file as JSON5; NULL until mote_importer_json */
    const char *project;     /* the folder that files may be read under; NULL for the file's own */
    void *format_state;      /* whatever a format keeps between finding its effects and converting them */
    bool has_bare_meshes;    /* the engine takes a mesh out of a model without its node's transform */

    ARRAY(mote_found_effect) found;
    const char *effect_name; /* of the one that is being converted */
    mote_memo effect_names, searches, files, assets, asset_names, warnings;

    mote_arena scratch;
    size_t scratch_bytes, read_bytes, decoded_bytes, written_bytes; /* totals, which have limits */
} mote_importer;

/* Notes an effect. Its name is made safe and unique; an empty one becomes the file's. */
bool mote_importer_offer(mote_importer *importer, const char *name, size_t length, const void *start);

/* A warning that was already given for the same place is not repeated. */
PRINTF_LIKE(3) void mote_importer_warn(mote_importer *importer, mote_place place, const char *format, ...);

/* These two return false. */
PRINTF_LIKE(3) bool mote_importer_refuse(mote_importer *importer, mote_place place, const char *format, ...);
bool mote_importer_out_of_memory(mote_importer *importer);

static inline bool has_failed(const mote_importer *importer) {
    return importer->failure.status != MOTE_OK;
}

/* Zeroed memory that lasts until the import is finished; NULL after any failure. The total may be only so many times
 * what was read, which stops a small file from multiplying its work through references. */
void *mote_importer_take(mote_importer *importer, size_t count, size_t size);

/* Texts in that memory; empty after a failure. */
const char *mote_importer_copy(mote_importer *importer, const char *text, size_t length);
PRINTF_LIKE(2) const char *mote_importer_format(mote_importer *importer, const char *format, ...);

/* Makes room for one more item in an ARRAY that lies in that memory, and adds it. Yields false on failure. */
#define scratch_push(importer, array, ...)                                                                             \
    (((array)->count < (array)->capacity ||                                                                            \
      mote_importer_grow(importer, &(array)->items, &(array)->capacity, array_item_size(array))) &&                    \
     ((array)->items[(array)->count] = __VA_ARGS__, (array)->count++, true))

bool mote_importer_grow(mote_importer *importer, void *items, size_t *capacity, size_t item_size);

/* For an array that the caller frees. It keeps a terminator after the bytes. */
bool mote_importer_append(mote_importer *importer, mote_bytes *bytes, const void *more, size_t size);

/* NULL if the key is not there. */
void *mote_memo_find(const mote_memo *memo, const char *key);

/* Keeps the key's pointer, and replaces any value that it had. */
void mote_memo_set(mote_importer *importer, mote_memo *memo, const char *key, void *value);

/* A piece of a foreign file, cut short and made fit to print. */
typedef struct {
    char text[64];
} mote_excerpt;

mote_excerpt mote_excerpt_of(const char *text, size_t length);

static inline mote_excerpt excerpt_of(const char *text) {
    return mote_excerpt_of(text, strlen(text));
}

/* `wanted`, made safe as a file's name and unlike any in `taken` in any letter case. It joins them. */
const char *mote_unique_name(mote_importer *importer, mote_memo *taken, const char *wanted, size_t length);

static inline bool is_separator(char c) {
    return c == '/' || c == '\\';
}

static inline const char *file_name_of(const char *path) {
    for (const char *at = path; *at; at++) {
        if (is_separator(*at)) path = at + 1;
    }
    return path;
}

/* The length of a file's name without its extension. */
static inline size_t stem_length(const char *name) {
    const char *dot = strrchr(name, '.');
    return dot ? (size_t)(dot - name) : strlen(name);
}

#endif
