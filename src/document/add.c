/* Setting and inserting. A new member is laid out as its neighbours are. */
#include "document/characters.h"
#include "document/rewrite.h"

typedef struct {
    mote_tree value;
    const char *keys; /* the path's missing steps, which become objects around the value; or NULL */
    bool in_new_list;
    char quote; /* for those keys */
} addition;

static mote_status read_value(const mote_tree *tree, const char *text, mote_tree *value, mote_error *error) {
    *value = (mote_tree){.name = "<value>", .arena.allocator = tree->arena.allocator};
    mote_status status = mote_tree_decode(value, (const uint8_t *)text, strlen(text), error);
    return status ? status : mote_tree_parse(value, error);
}

static bool has_lines(const mote_tree *tree, const mote_node *node) {
    return mote_count_line_ends((mote_slice){tree->text + node->start, tree->text + node->end}) > 0;
}

static mote_indent indent_at(const mote_tree *tree, const char *at) {
    return (mote_indent){mote_line_indent(tree->text, at), 0};
}

/* Keys are quoted as their neighbours are, so that JSON stays JSON. */
static char key_quote(const mote_tree *tree, const mote_node *object) {
    const mote_node *model = object->first ? object->first : tree->root->first;
    const char *key = model && model->key ? tree->text + model->key_start : "";
    return (char)(*key == '"' || *key == '\'' ? *key : 0);
}

static void write_member(mote_rewrite *rewrite, const addition *added, mote_indent indent) {
    int objects = 0;
    for (const char *keys = added->keys; keys;) {
        mote_step step = mote_path_step(keys);
        mote_write_key(rewrite, step, added->quote);
        keys = step.next;
        if (keys) mote_write(rewrite, slice_of("{ "));
        objects += keys != NULL;
    }
    /* A list of objects, such as modules, grows best with one on each line. */
    bool lined = added->in_new_list && added->value.root->type == MOTE_NODE_OBJECT &&
                 has_lines(rewrite->tree, rewrite->tree->root);
    mote_indent inner = {indent.base, indent.levels + lined};
    if (added->in_new_list) mote_write(rewrite, slice_of("["));
    if (lined) mote_write_line(rewrite, inner);
    mote_write_value(rewrite, &added->value, inner);
    if (lined && !added->quote) mote_write(rewrite, slice_of(","));
    if (lined) mote_write_line(rewrite, indent);
    if (added->in_new_list) mote_write(rewrite, slice_of("]"));
    for (; objects > 0; objects--) mote_write(rewrite, slice_of(" }"));
}

static void add_only_member(mote_rewrite *rewrite, const mote_node *parent, const addition *added) {
    const mote_tree *tree = rewrite->tree;
    const char *inside = tree->text + parent->start + 1, *close = tree->text + parent->end - 1;
    const char *comments_end = inside;
    for (const char *at = mote_space_at(inside).end; at < close; at = mote_space_at(at).end) {
        mote_read_blank(&at);
        comments_end = at;
    }
    mote_rewrite_cut(rewrite, comments_end, close);

    mote_indent outer = indent_at(tree, inside), inner = {outer.base, 1};
    bool is_object = parent->type == MOTE_NODE_OBJECT;
    bool object_in_list = !is_object && added->value.root->type == MOTE_NODE_OBJECT && has_lines(tree, tree->root);
    if (object_in_list || comments_end > inside || has_lines(tree, parent) ||
        has_lines(&added->value, added->value.root)) {
        mote_write_line(rewrite, inner);
        write_member(rewrite, added, inner);
        if (!added->quote) mote_write(rewrite, slice_of(","));
        mote_write_line(rewrite, outer);
    } else {
        mote_write(rewrite, slice_of(is_object ? " " : ""));
        write_member(rewrite, added, outer);
        mote_write(rewrite, slice_of(is_object ? " " : ""));
    }
}

/* What parts a new member from its neighbour on the same line: a space, unless the others have none. */
static mote_slice inline_separator(const mote_tree *tree, const mote_node *parent) {
    return slice_of(parent->count > 1 && *mote_span_at(tree, parent, 1).gap > ' ' ? "" : " ");
}

static void add_member(mote_rewrite *rewrite, const mote_node *parent, int index, const addition *added) {
    const mote_tree *tree = rewrite->tree;
    bool last = index == parent->count;
    mote_span neighbour = mote_span_at(tree, parent, index - last);
    mote_indent indent = indent_at(tree, neighbour.start);
    if (!last) {
        mote_rewrite_cut(rewrite, neighbour.start, neighbour.start);
        write_member(rewrite, added, indent);
        mote_write(rewrite, slice_of(","));
    } else {
        mote_rewrite_cut(rewrite, neighbour.value_end, neighbour.value_end);
        if (!neighbour.comma) mote_write(rewrite, slice_of(","));
        mote_rewrite_cut(rewrite, neighbour.end, neighbour.end);
    }
    if (neighbour.starts_line || (last && neighbour.end > neighbour.value_end + 1 && neighbour.ends_line)) {
        indent.levels = !neighbour.starts_line && indent.base.start <= tree->text + parent->start;
        mote_write_line(rewrite, indent);
    } else {
        mote_write(rewrite, inline_separator(tree, parent));
    }
    if (last) write_member(rewrite, added, indent);
    if (last && neighbour.comma) mote_write(rewrite, slice_of(","));
}

/* Puts the value in `target` at `index`, or in its place if that is -1. */
static mote_status apply(mote_tree *tree, const mote_node *target, int index, addition added, const char *value,
                         mote_error *error) {
    mote_status status = read_value(tree, value, &added.value, error);
    if (status == MOTE_OK) {
        mote_rewrite rewrite = mote_rewrite_begin(tree);
        added.quote = key_quote(tree, target->type == MOTE_NODE_OBJECT ? target : tree->root);
        if (index < 0) {
            mote_rewrite_cut(&rewrite, tree->text + target->start, tree->text + target->end);
            mote_write_value(&rewrite, &added.value, indent_at(tree, tree->text + target->start));
        } else if (target->count) {
            add_member(&rewrite, target, index, &added);
        } else {
            add_only_member(&rewrite, target, &added);
        }
        status = mote_rewrite_finish(&rewrite, error);
    }
    mote_tree_free(&added.value);
    return status;
}

/* Adds the steps that a walk did not find. An index or an empty step among them is a mistake, not a key. */
static mote_status add_keys(mote_tree *tree, const char *path, mote_walk walk, bool in_new_list, const char *value,
                            mote_error *error) {
    if (walk.node->type != MOTE_NODE_OBJECT) return mote_path_fail(tree, path, walk, error);
    for (const char *keys = walk.rest; keys;) {
        mote_step step = mote_path_step(keys);
        if (step.index >= 0 || step.start == step.end) return mote_path_fail(tree, path, walk, error);
        keys = step.next;
    }
    addition added = {.keys = walk.rest, .in_new_list = in_new_list};
    return apply(tree, walk.node, walk.node->count, added, value, error);
}

static mote_status fail_null(mote_error *error) {
    return mote_fail(error, MOTE_ERROR_ARGUMENT, "the document, the path or the value is NULL");
}

mote_status mote_document_set(mote_document *document, const char *path, const char *value, mote_error *error) {
    if (!document || !path || !value) return fail_null(error);
    mote_tree *tree = &document->tree;
    mote_walk walk = mote_path_walk(tree->root, path);
    if (!walk.rest) return apply(tree, walk.node, -1, (addition){0}, value, error);
    mote_step step = mote_path_step(walk.rest);
    if (walk.node->type == MOTE_NODE_LIST && step.index == walk.node->count && !step.next) {
        return apply(tree, walk.node, step.index, (addition){0}, value, error);
    }
    return add_keys(tree, path, walk, false, value, error);
}

mote_status mote_document_insert(mote_document *document, const char *path, int index, const char *value,
                                 mote_error *error) {
    if (!document || !path || !value) return fail_null(error);
    mote_tree *tree = &document->tree;
    mote_walk walk = mote_path_walk(tree->root, path);
    if (walk.rest && index <= 0 && index >= -1) return add_keys(tree, path, walk, true, value, error);
    if (walk.rest) return mote_path_fail(tree, path, walk, error);

    const mote_node *list = walk.node;
    if (list->type != MOTE_NODE_LIST) {
        return mote_fail_at(error, MOTE_ERROR_ARGUMENT, mote_tree_place(tree, list->start),
                            "\"%s\" is %s; only a list can be inserted into", path, mote_node_type_name(list));
    }
    if (index < -1 || index > list->count) {
        return mote_fail_at(error, MOTE_ERROR_ARGUMENT, mote_tree_place(tree, list->start),
                            "cannot insert into \"%s\" at %d; use an index from 0 to %d, or -1 for the end", path,
                            index, list->count);
    }
    return apply(tree, list, index < 0 ? list->count : index, (addition){0}, value, error);
}
