/* A document is JSON5 text that can be read as a tree and edited by path. An edit rewrites only the text that it must,
 * so comments and layout survive. A document knows nothing of effects: mote_effect_compile checks it.
 *
 *     mote_document *document = mote_document_parse(text, size, NULL, &error);
 *     mote_document_set(document, "emitters.flakes.init.0.value", "2.5", &error);
 *
 * A path is steps joined by dots. A step into an object is a key, in any letter case. A step into a list is an index
 * from 0, or the `name` of an object in the list (an emitter without one is "emitter1", "emitter2", ...). A backslash
 * escapes a dot in a name. The empty path is the root. See docs/documents.md. */
#ifndef MOTE_DOCUMENT_H
#define MOTE_DOCUMENT_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct mote_document mote_document;

typedef enum mote_node_type {
    MOTE_NODE_NULL,
    MOTE_NODE_BOOLEAN,
    MOTE_NODE_NUMBER,
    MOTE_NODE_STRING,
    MOTE_NODE_LIST,
    MOTE_NODE_OBJECT
} mote_node_type;

/* One value. The document owns it, until the next edit. Offsets are bytes into mote_document_text. */
typedef struct mote_node {
    mote_node_type type;
    int count;                     /* members of a list or object, or bytes of a string */
    uint32_t start, end;           /* the value's text */
    uint32_t key_start;            /* where its key begins; `start` when it has none */
    double number;                 /* a number, or a boolean as 0 or 1 */
    const char *string;            /* a string, unescaped and terminated; else NULL */
    const char *key;               /* its key in an object; else NULL */
    const struct mote_node *first; /* its first member */
    const struct mote_node *next;  /* the member after this one */
} mote_node;

typedef struct mote_document_options {
    const char *name; /* the file's path: named in messages, and where an effect's textures are looked for */
    mote_allocator allocator;
    uint64_t reserved[4];
} mote_document_options;

/* Reads `size` bytes of UTF-8 or UTF-16. Returns NULL on failure. To start an effect from nothing, parse
 * "{mote: 1, emitters: []}". */
MOTE_API mote_document *mote_document_parse(const void *text, size_t size, const mote_document_options *options,
                                            mote_error *error);

/* NULL is ignored. */
MOTE_API void mote_document_destroy(mote_document *document);

/* The terminated UTF-8 text, which reads back as the same document. It lasts until the next edit.
 * `size` may be NULL. */
MOTE_API const char *mote_document_text(const mote_document *document, size_t *size);

/* The value at `path`, or NULL if there is none. */
MOTE_API const mote_node *mote_document_find(const mote_document *document, const char *path);

/* The line and column, from 1, of an offset into the text. */
MOTE_API void mote_document_locate(const mote_document *document, uint32_t offset, int *line, int *column);

/* In the edits below, `value` is JSON5 text, such as "900" or "{type: 'life', value: 2}". An edit that fails leaves
 * the document as it was. */

/* Replaces the value at `path`, or adds it, along with any objects that are missing on the way. */
MOTE_API mote_status mote_document_set(mote_document *document, const char *path, const char *value, mote_error *error);

/* Inserts into the list at `path`, making it if it is missing. An `index` of -1 is the end. */
MOTE_API mote_status mote_document_insert(mote_document *document, const char *path, int index, const char *value,
                                          mote_error *error);

/* Removes a member of an object or list, with the comments that belong to it. */
MOTE_API mote_status mote_document_remove(mote_document *document, const char *path, mote_error *error);

/* Moves a member of a list, with its comments, so that its index becomes `index`. */
MOTE_API mote_status mote_document_move(mote_document *document, const char *path, int index, mote_error *error);

#ifdef __cplusplus
}
#endif

#endif
