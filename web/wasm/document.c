/* For src/document.ts. */

#include "bridge.h"

mote_document *EXPORT(document_parse)(const void *text, size_t size, const char *name) {
    mote_error error;
    mote_document *document = mote_document_parse(text, size, &(mote_document_options){.name = name}, &error);
    if (!document) report_problem(NULL, &error);
    return document;
}

void EXPORT(document_free)(mote_document *document) {
    mote_document_destroy(document);
}

void EXPORT(document_text)(const mote_document *document) {
    size_t size = 0;
    const char *text = mote_document_text(document, &size);
    put_text(NULL, text, size);
}

/* Turns rising offsets into UTF-8 into the UTF-16 indices of a JavaScript string. */
typedef struct {
    const unsigned char *text;
    uint32_t offset, index;
} cursor;

static uint32_t advance(cursor *at, uint32_t offset) {
    for (; at->offset < offset; at->offset++) {
        unsigned char byte = at->text[at->offset];
        at->index += ((byte & 0xC0) != 0x80) + (byte >= 0xF0);
    }
    return at->index;
}

static void put_node(const mote_node *node, cursor *at) { // NOLINT(misc-no-recursion): nesting is limited
    static const char *const types[] = {"null", "boolean", "number", "string", "list", "object"};
    begin_object(NULL);
    put_word("type", types[node->type]);
    switch (node->type) {
    case MOTE_NODE_BOOLEAN: put_boolean("value", node->number != 0); break;
    case MOTE_NODE_NUMBER: put_number("value", node->number); break;
    case MOTE_NODE_STRING: put_text("value", node->string, (size_t)node->count); break;
    default: put_null("value");
    }
    if (node->key)
        put_string("key", node->key);
    else
        put_null("key");
    put_number("keyStart", advance(at, node->key_start));
    put_number("start", advance(at, node->start));
    begin_list("children");
    for (const mote_node *child = node->first; child; child = child->next) put_node(child, at);
    end();
    put_number("end", advance(at, node->end));
    end();
}

void EXPORT(document_find)(const mote_document *document, const char *path) {
    const mote_node *node = mote_document_find(document, path);
    if (node)
        put_node(node, &(cursor){.text = (const unsigned char *)mote_document_text(document, NULL)});
    else
        put_null(NULL);
}

void EXPORT(document_set)(mote_document *document, const char *path, const char *value) {
    mote_error error;
    if (mote_document_set(document, path, value, &error)) report_problem(NULL, &error);
}

void EXPORT(document_insert)(mote_document *document, const char *path, int index, const char *value) {
    mote_error error;
    if (mote_document_insert(document, path, index, value, &error)) report_problem(NULL, &error);
}

void EXPORT(document_remove)(mote_document *document, const char *path) {
    mote_error error;
    if (mote_document_remove(document, path, &error)) report_problem(NULL, &error);
}

void EXPORT(document_move)(mote_document *document, const char *path, int index) {
    mote_error error;
    if (mote_document_move(document, path, index, &error)) report_problem(NULL, &error);
}
