/* What the tests of documents share. */
#ifndef MOTE_TESTS_DOCUMENTS_H
#define MOTE_TESTS_DOCUMENTS_H

#include "support/test.h"

static inline mote_document *parse_bytes(const void *bytes, size_t size) {
    mote_error error;
    mote_document *document = mote_document_parse(bytes, size, &(mote_document_options){.name = "a.json"}, &error);
    if (!document) fail_with("%s", error.message);
    return document;
}

static inline mote_document *parse(const char *text) {
    return parse_bytes(text, strlen(text));
}

static inline const mote_node *find(const mote_document *document, const char *path) {
    const mote_node *node = mote_document_find(document, path);
    if (!node) fail_with("no \"%s\" in: %s", path, mote_document_text(document, NULL));
    return node;
}

/* The next of a seeded sequence (SplitMix64). */
static inline uint64_t next_random(uint64_t *seed) {
    uint64_t bits = *seed += 0x9e3779b97f4a7c15;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return bits ^ bits >> 31;
}

#endif
