/* What the rest of the core may know of a document, beyond its public interface. */
#ifndef MOTE_DOCUMENT_DOCUMENT_H
#define MOTE_DOCUMENT_DOCUMENT_H

#include "mote/document.h"

enum { MAX_FILE_SIZE = 64 << 20, MAX_NESTING = 64 };

/* The name that it was parsed under, or UNNAMED_TEXT. */
const char *mote_document_name(const mote_document *document);

/* The offset in the text of byte `index` of a string's unescaped value. */
uint32_t mote_document_string_offset(const mote_document *document, const mote_node *string, size_t index);

/* An object's first member with this key, in any letter case; NULL if there is none, or `object` is no object. */
const mote_node *mote_node_member(const mote_node *object, const char *key);

#endif
