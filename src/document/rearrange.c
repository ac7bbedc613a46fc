/* Removing and moving members, which take their comments with them. */
#include "document/rewrite.h"

typedef struct {
    const mote_node *parent;
    int index;
} membership;

/* On failure the parent is NULL. */
static membership find_member(const mote_document *document, const char *path, mote_error *error) {
    membership found = {0};
    if (!document || !path || !*path) {
        mote_fail(error, MOTE_ERROR_ARGUMENT, "a document and the path of one of its members are needed");
        return found;
    }
    mote_walk walk = mote_path_walk(document->tree.root, path);
    if (walk.rest) {
        mote_path_fail(&document->tree, path, walk, error);
        return found;
    }
    found.parent = walk.parent;
    for (const mote_node *member = walk.parent->first; member != walk.node; member = member->next) found.index++;
    return found;
}

/* Of the white space on the two sides of a member, what should stay when it goes. */
static mote_slice remaining_space(const mote_span *span, bool first, mote_slice after) {
    mote_slice before = {span->space, span->start};
    bool last = !span->node->next, comment_before = span->space > span->gap, comment_after = *after.end == '/';
    if (first && last && !comment_before && !comment_after) return slice_of("");
    if (comment_before && !span->ends_line) return before;
    if (last) return after;
    if (first && !comment_before) return before;
    return mote_count_line_ends(after) > mote_count_line_ends(before) ? after : before;
}

mote_status mote_document_remove(mote_document *document, const char *path, mote_error *error) {
    membership member = find_member(document, path, error);
    if (!member.parent) return MOTE_ERROR_ARGUMENT;
    mote_rewrite rewrite = mote_rewrite_begin(&document->tree);
    mote_span span = mote_span_at(rewrite.tree, member.parent, member.index);
    /* A list that had no comma after its last member still has none. */
    if (!span.comma && member.index > 0) mote_rewrite_cut(&rewrite, span.gap - 1, span.gap);
    mote_slice after = mote_space_at(span.end);
    mote_rewrite_cut(&rewrite, span.space, after.end);
    mote_write(&rewrite, remaining_space(&span, member.index == 0, after));
    return mote_rewrite_finish(&rewrite, error);
}

/* Writes a member where another was. The commas and the space between members stay where they are. */
static void fill_slot(mote_rewrite *rewrite, const mote_span *slot, const mote_span *member) {
    mote_rewrite_cut(rewrite, slot->start, slot->end);
    mote_write(rewrite, (mote_slice){member->start, member->comma ? member->comma : member->value_end});
    if (slot->comma) mote_write(rewrite, slice_of(","));
    mote_write(rewrite, (mote_slice){member->comma ? member->comma + 1 : member->value_end, member->end});
    if (member->needs_line_end && !slot->ends_line) {
        mote_write_line(rewrite, (mote_indent){mote_line_indent(rewrite->tree->text, slot->start), 0});
    }
}

mote_status mote_document_move(mote_document *document, const char *path, int index, mote_error *error) {
    membership member = find_member(document, path, error);
    if (!member.parent) return MOTE_ERROR_ARGUMENT;
    mote_tree *tree = &document->tree;
    const mote_node *list = member.parent;
    if (list->type != MOTE_NODE_LIST) {
        return mote_fail_at(error, MOTE_ERROR_ARGUMENT, mote_tree_place(tree, list->start),
                            "\"%s\" is in an object; only the members of a list can move", path);
    }
    if (index < 0 || index >= list->count) {
        return mote_fail_at(error, MOTE_ERROR_ARGUMENT, mote_tree_place(tree, list->start),
                            "cannot move \"%s\" to %d; use an index from 0 to %d", path, index, list->count - 1);
    }
    mote_rewrite rewrite = mote_rewrite_begin(tree);
    bool forward = index > member.index;
    mote_span moved = mote_span_at(tree, list, member.index), displaced = moved;
    mote_span slot = forward ? moved : mote_span_at(tree, list, index);
    for (int left = forward ? index - member.index : member.index - index; left > 0; left--) {
        mote_span next = mote_span_next(tree, &slot);
        fill_slot(&rewrite, &slot, forward ? &next : &displaced);
        displaced = slot;
        slot = next;
    }
    fill_slot(&rewrite, &slot, forward ? &moved : &displaced);
    return mote_rewrite_finish(&rewrite, error);
}
