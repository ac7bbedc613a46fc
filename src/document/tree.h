/* A text and the nodes that were read from it. */
#ifndef MOTE_DOCUMENT_TREE_H
#define MOTE_DOCUMENT_TREE_H

#include "base/error.h"
#include "base/memory.h"
#include "document/document.h"

/* Set `name` and the arena's allocator, and leave the rest zero. */
typedef struct {
    const char *name; /* borrowed */
    char *text;       /* terminated UTF-8, from the arena's allocator */
    size_t size;
    mote_node *root;
    mote_arena arena;
} mote_tree;

struct mote_document {
    mote_tree tree;
    char name[];
};

/* Sets the text from a file's bytes: UTF-8 or UTF-16, with or without a byte-order mark. */
mote_status mote_tree_decode(mote_tree *tree, const uint8_t *bytes, size_t size, mote_error *error);

/* Checks the text, and reads its nodes. */
mote_status mote_tree_parse(mote_tree *tree, mote_error *error);

void mote_tree_free(mote_tree *tree);

mote_place mote_tree_place(const mote_tree *tree, size_t offset);

#endif
