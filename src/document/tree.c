#include "document/tree.h"

#include "base/unicode.h"
#include "base/words.h"

mote_status mote_tree_decode(mote_tree *tree, const uint8_t *bytes, size_t size, mote_error *error) {
    if (size > MAX_FILE_SIZE) {
        return mote_fail_at(error, MOTE_ERROR_INPUT, (mote_place){tree->name, 1, 1},
                            "the text is larger than the limit of 64 MiB");
    }
    mote_decoded_text decoded = mote_text_decode(bytes, size, &tree->arena.allocator);
    tree->text = decoded.text;
    tree->size = decoded.size;
    if (!tree->text) return mote_fail_memory(error);
    if (!decoded.damaged) return MOTE_OK;
    return mote_fail_at(error, MOTE_ERROR_INPUT, mote_tree_place(tree, tree->size),
                        "half of a UTF-16 character; the file is damaged, or is not text");
}

void mote_tree_free(mote_tree *tree) {
    mote_free(&tree->arena.allocator, tree->text);
    mote_arena_free(&tree->arena);
}

mote_place mote_tree_place(const mote_tree *tree, size_t offset) {
    return mote_text_place(tree->name, tree->text, offset < tree->size ? offset : tree->size);
}

const mote_node *mote_node_member(const mote_node *object, const char *key) {
    if (!object || object->type != MOTE_NODE_OBJECT) return NULL;
    const mote_node *member = object->first;
    while (member && !mote_words_equal(member->key, key)) member = member->next;
    return member;
}
