#include "document/layout.h"

#include "document/characters.h"

static void find_start(mote_span *span, const char *key) {
    const char *space = span->gap;
    int line_ends = 0;
    span->start = NULL;
    for (const char *at = span->gap;;) {
        const char *item = at;
        mote_blank blank = at < key ? mote_read_blank(&at) : BLANK_NONE;
        if (blank == BLANK_LINE_END) line_ends++;
        if (blank == BLANK_LINE_END || blank == BLANK_SPACE) continue;
        /* What came before the first line end is the previous member's, and what came before an empty line nobody's. */
        if (!span->start || line_ends > (span->starts_line ? 1 : 0)) {
            span->start = item;
            span->space = space;
            span->starts_line = line_ends > 0;
        }
        if (blank == BLANK_NONE) return;
        space = at;
        line_ends = 0;
    }
}

static void find_end(mote_span *span) {
    const char *after = mote_skip_blanks(span->value_end);
    span->comma = *after == ',' ? after : NULL;
    span->end = span->comma ? after + 1 : span->value_end;

    const char *at = span->end, *comments_end = at;
    mote_blank blank;
    while ((blank = mote_read_blank(&at)) != BLANK_NONE && blank != BLANK_LINE_END) {
        if (blank != BLANK_SPACE) comments_end = at;
        if (blank == BLANK_LINE_COMMENT) span->needs_line_end = true;
    }
    span->ends_line = blank == BLANK_LINE_END;
    if (span->ends_line || !span->node->next) span->end = comments_end;
}

static mote_span measure(const mote_tree *tree, const mote_node *member, const char *gap) {
    mote_span span = {.node = member, .gap = gap, .value_end = tree->text + member->end};
    find_start(&span, tree->text + member->key_start);
    find_end(&span);
    return span;
}

mote_span mote_span_at(const mote_tree *tree, const mote_node *parent, int index) {
    const mote_node *member = parent->first;
    if (index == 0) return measure(tree, member, tree->text + parent->start + 1);
    while (--index > 0) member = member->next;
    return measure(tree, member->next, mote_skip_blanks(tree->text + member->end) + 1);
}

mote_span mote_span_next(const mote_tree *tree, const mote_span *span) {
    return measure(tree, span->node->next, span->comma + 1);
}

mote_slice mote_space_at(const char *at) {
    mote_slice space = {at, at};
    while (*at != '/' && mote_read_blank(&at) != BLANK_NONE) space.end = at;
    return space;
}

int mote_count_line_ends(mote_slice slice) {
    int count = 0;
    for (const char *at = slice.start; at < slice.end; at++) count += *at == '\n' || (*at == '\r' && at[1] != '\n');
    return count;
}

mote_slice mote_line_indent(const char *text, const char *at) {
    while (at > text && at[-1] != '\n' && at[-1] != '\r') at--;
    return (mote_slice){at, at + strspn(at, " \t")};
}

mote_slice mote_indent_unit(const mote_tree *tree) {
    const char *root = tree->text + tree->root->start;
    mote_slice outer = mote_line_indent(tree->text, root);
    for (const char *at = root; (at = strpbrk(at, "\r\n")) != NULL;) {
        mote_slice indent = mote_line_indent(tree->text, ++at);
        if (slice_size(indent) > slice_size(outer) && !strchr("\r\n", *indent.end)) {
            return (mote_slice){indent.start + slice_size(outer), indent.end};
        }
    }
    return slice_of("  ");
}

const char *mote_line_end(const mote_tree *tree) {
    const char *first = strpbrk(tree->text, "\r\n");
    if (!first || *first == '\n') return "\n";
    return first[1] == '\n' ? "\r\n" : "\r";
}
