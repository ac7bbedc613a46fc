#include "document/rewrite.h"

#include "document/characters.h"

mote_rewrite mote_rewrite_begin(mote_tree *tree) {
    return (mote_rewrite){
        .tree = tree, .copied = tree->text, .line_end = mote_line_end(tree), .indent_unit = mote_indent_unit(tree)};
}

void mote_write(mote_rewrite *rewrite, mote_slice slice) {
    if (rewrite->status) return;
    size_t size = rewrite->text.count + slice_size(slice);
    if (size > MAX_FILE_SIZE) {
        rewrite->status = MOTE_ERROR_INPUT;
    } else if (!array_reserve(&rewrite->tree->arena.allocator, &rewrite->text, size + 1)) {
        rewrite->status = MOTE_ERROR_MEMORY;
    } else {
        memcpy(rewrite->text.items + rewrite->text.count, slice.start, slice_size(slice));
        rewrite->text.items[size] = 0;
        rewrite->text.count = size;
    }
}

void mote_rewrite_cut(mote_rewrite *rewrite, const char *start, const char *end) {
    mote_write(rewrite, (mote_slice){rewrite->copied, start});
    rewrite->copied = end;
}

void mote_write_line(mote_rewrite *rewrite, mote_indent indent) {
    mote_write(rewrite, slice_of(rewrite->line_end));
    mote_write(rewrite, indent.base);
    for (int i = 0; i < indent.levels; i++) mote_write(rewrite, rewrite->indent_unit);
}

static bool needs_quotes(mote_step step) {
    for (const char *at = step.start; at < step.end;) {
        if (!mote_is_key_character(mote_utf8_read(&at))) return true;
    }
    return is_digit((uint32_t)*step.start);
}

void mote_write_key(mote_rewrite *rewrite, mote_step step, char quote) {
    if (!quote && needs_quotes(step)) quote = '"';
    const char mark[2] = {quote, 0};
    mote_write(rewrite, slice_of(mark));
    for (const char *at = step.start; at < step.end;) {
        char c = step_read(&at), escaped[8];
        if ((unsigned char)c < ' ') {
            (void)snprintf(escaped, sizeof escaped, "\\u%04x", (unsigned char)c);
        } else {
            (void)snprintf(escaped, sizeof escaped, "%s%c", c == quote || c == '\\' ? "\\" : "", c);
        }
        mote_write(rewrite, slice_of(escaped));
    }
    mote_write(rewrite, slice_of(mark));
    mote_write(rewrite, slice_of(": "));
}

/* Moves to the start of the next line, or returns false. A line that continues a string is part of the one before,
 * since indenting it would change the string. */
static bool next_line(const char **at, const char *end, const char **line_end) {
    const char *scan = *at;
    for (; scan < end && *scan != '\n' && *scan != '\r'; scan++) {
        if (*scan == '\\') scan += scan[1] == '\r' && scan[2] == '\n' ? 2 : 1;
    }
    if (scan >= end) return false;
    *line_end = scan;
    *at = scan + (scan[0] == '\r' && scan[1] == '\n' ? 2 : 1);
    return true;
}

void mote_write_value(mote_rewrite *rewrite, const mote_tree *value, mote_indent indent) {
    const char *start = value->text + value->root->start, *end = value->text + value->root->end, *line_end;
    /* Its own margin is that of its least indented line, and its own unit the first step in from there. */
    size_t margin = SIZE_MAX, unit = 0;
    for (const char *at = start; next_line(&at, end, &line_end);) {
        size_t width = strspn(at, " \t");
        if (!strchr("\r\n", at[width]) && width < margin) margin = width;
    }
    for (const char *at = start; next_line(&at, end, &line_end); start = at) {
        mote_write(rewrite, (mote_slice){start, line_end});
        size_t width = strspn(at, " \t");
        at += width;
        if (strchr("\r\n", *at)) {
            mote_write(rewrite, slice_of(rewrite->line_end));
            continue;
        }
        width -= margin;
        if (!unit) unit = width;
        mote_write_line(rewrite, (mote_indent){indent.base, indent.levels + (int)(unit ? width / unit : 0)});
        if (unit) mote_write(rewrite, (mote_slice){at - width % unit, at});
    }
    mote_write(rewrite, (mote_slice){start, end});
}

mote_status mote_rewrite_finish(mote_rewrite *rewrite, mote_error *error) {
    mote_tree *tree = rewrite->tree;
    mote_write(rewrite, (mote_slice){rewrite->copied, tree->text + tree->size});
    mote_tree next = {tree->name, rewrite->text.items, rewrite->text.count, NULL, {.allocator = tree->arena.allocator}};
    mote_status status = rewrite->status;
    if (status == MOTE_ERROR_MEMORY) {
        mote_fail_memory(error);
    } else if (status) {
        mote_fail(error, status, "the edit would make the text larger than the limit of 64 MiB");
    } else {
        status = mote_tree_parse(&next, error);
    }
    mote_tree_free(status ? &next : tree);
    if (!status) *tree = next;
    return status;
}
