/* Writing a document's next text: stretches of the old one, and new parts in the same style. */
#ifndef MOTE_DOCUMENT_REWRITE_H
#define MOTE_DOCUMENT_REWRITE_H

#include "document/layout.h"
#include "document/path.h"

/* A failure is remembered until mote_rewrite_finish, so that writing needs no checks. */
typedef struct {
    mote_tree *tree;
    const char *copied; /* the old text is dealt with up to here */
    ARRAY(char) text;
    mote_status status;
    const char *line_end;
    mote_slice indent_unit;
} mote_rewrite;

/* The indentation of a line: that of an old one, and some levels more. */
typedef struct {
    mote_slice base;
    int levels;
} mote_indent;

mote_rewrite mote_rewrite_begin(mote_tree *tree);

/* Keeps the old text up to `start`, and drops it from there to `end`. What is written next takes its place. */
void mote_rewrite_cut(mote_rewrite *rewrite, const char *start, const char *end);

void mote_write(mote_rewrite *rewrite, mote_slice slice);
void mote_write_line(mote_rewrite *rewrite, mote_indent indent);

/* Writes a step as a key, and its colon. A `quote` of 0 means none unless the key needs them. */
void mote_write_key(mote_rewrite *rewrite, mote_step step, char quote);

/* Writes the value of another tree, for a line with this indentation. */
void mote_write_value(mote_rewrite *rewrite, const mote_tree *value, mote_indent indent);

/* Keeps the rest of the old text, and replaces the tree, unless anything has failed. */
mote_status mote_rewrite_finish(mote_rewrite *rewrite, mote_error *error);

#endif
