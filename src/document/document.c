#include "document/characters.h"
#include "document/path.h"

mote_document *mote_document_parse(const void *text, size_t size, const mote_document_options *options,
                                   mote_error *error) {
    if (!text && size) {
        mote_fail(error, MOTE_ERROR_ARGUMENT, "the text is NULL");
        return NULL;
    }
    mote_allocator allocator = options ? options->allocator : (mote_allocator){0};
    const char *name = options && options->name ? options->name : UNNAMED_TEXT;
    size_t name_size = strlen(name) + 1;
    mote_document *document = mote_allocate(&allocator, sizeof *document + name_size);
    if (!document) {
        mote_fail_memory(error);
        return NULL;
    }
    memcpy(document->name, name, name_size);
    document->tree = (mote_tree){.name = document->name, .arena.allocator = allocator};
    if (mote_tree_decode(&document->tree, text, size, error) || mote_tree_parse(&document->tree, error)) {
        mote_document_destroy(document);
        return NULL;
    }
    return document;
}

void mote_document_destroy(mote_document *document) {
    if (!document) return;
    mote_tree_free(&document->tree);
    mote_free(&document->tree.arena.allocator, document);
}

const char *mote_document_name(const mote_document *document) {
    return document->name;
}

const char *mote_document_text(const mote_document *document, size_t *size) {
    if (size) *size = document ? document->tree.size : 0;
    return document ? document->tree.text : "";
}

const mote_node *mote_document_find(const mote_document *document, const char *path) {
    if (!document || !path) return NULL;
    mote_walk walk = mote_path_walk(document->tree.root, path);
    return walk.rest ? NULL : walk.node;
}

void mote_document_locate(const mote_document *document, uint32_t offset, int *line, int *column) {
    mote_place place = document ? mote_tree_place(&document->tree, offset) : (mote_place){0};
    if (line) *line = place.line;
    if (column) *column = place.column;
}

uint32_t mote_document_string_offset(const mote_document *document, const mote_node *string, size_t index) {
    if (string->type != MOTE_NODE_STRING) return string->start;
    const char *text = document->tree.text, *at = text + string->start + 1;
    size_t size = 0;
    for (const char *next = at; next < text + string->end - 1; at = next) {
        uint32_t character = mote_read_escaped(&next);
        if (character != LINE_CONTINUATION) size += mote_utf8_write(character, NULL);
        if (size > index) break;
    }
    return (uint32_t)(at - text);
}
