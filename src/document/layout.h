/* How a text is laid out: which comments belong to a member, and how its lines are indented. */
#ifndef MOTE_DOCUMENT_LAYOUT_H
#define MOTE_DOCUMENT_LAYOUT_H

#include "document/tree.h"

typedef struct {
    const char *start, *end;
} mote_slice;

static inline mote_slice slice_of(const char *text) {
    return (mote_slice){text, text + strlen(text)};
}

static inline size_t slice_size(mote_slice slice) {
    return (size_t)(slice.end - slice.start);
}

/* The text of one member of a list or object. Its comments are those on the lines right above it, and those after it
 * on its last line. */
typedef struct {
    const mote_node *node;
    const char *gap;         /* just after the comma or bracket before it */
    const char *space;       /* where the white space before `start` begins */
    const char *start, *end; /* with its key, comma and comments */
    const char *value_end;
    const char *comma; /* NULL if it has none */
    bool starts_line;
    bool ends_line;
    bool needs_line_end; /* it ends in a line comment */
} mote_span;

mote_span mote_span_at(const mote_tree *tree, const mote_node *parent, int index);

/* The span of the next member, which must exist. */
mote_span mote_span_next(const mote_tree *tree, const mote_span *span);

/* The white space that starts at `at`. */
mote_slice mote_space_at(const char *at);

int mote_count_line_ends(mote_slice slice);

/* The spaces and tabs that start the line on which `at` lies. */
mote_slice mote_line_indent(const char *text, const char *at);

/* What the text uses for one level of indentation, and to end a line. */
mote_slice mote_indent_unit(const mote_tree *tree);
const char *mote_line_end(const mote_tree *tree);

#endif
