#include "document/path.h"

#include "base/words.h"
#include "document/characters.h"

enum { DEFAULT_NAME_SIZE = 24, BEYOND_ANY_LIST = 100000000 };

mote_step mote_path_step(const char *path) {
    mote_step step = {path, path, NULL, 0};
    while (*step.end && *step.end != '.') {
        bool digit = is_digit((uint32_t)*step.end);
        char c = step_read(&step.end);
        if (!digit) step.index = -1;
        if (step.index >= 0 && step.index < BEYOND_ANY_LIST) step.index = step.index * 10 + (c - '0');
    }
    if (step.end == path) step.index = -1;
    if (*step.end) step.next = step.end + 1;
    return step;
}

static bool step_matches(mote_step step, const char *word, bool exactly) {
    for (const char *at = step.start; at < step.end; word++) {
        char typed[2] = {step_read(&at), 0};
        if (exactly ? typed[0] != *word : !mote_word_matches(word, 1, typed)) return false;
    }
    return !*word;
}

/* What a step may call a member, other than by its index; NULL if nothing. */
static const char *member_name(const mote_node *parent, const mote_node *member, int index,
                               char fallback[DEFAULT_NAME_SIZE]) {
    if (member->key) return member->key;
    const mote_node *name = mote_node_member(member, "name");
    if (name) return name->string;
    if (!parent->key || !mote_words_equal(parent->key, "emitters")) return NULL;
    (void)snprintf(fallback, DEFAULT_NAME_SIZE, "emitter%d", index + 1);
    return fallback;
}

/* Of names that differ only in letter case, the one typed wins. */
static const mote_node *follow(const mote_node *parent, mote_step step) {
    const mote_node *similar = NULL;
    bool by_index = parent->type == MOTE_NODE_LIST && step.index >= 0 && step.index < parent->count;
    int index = 0;
    for (const mote_node *member = parent->first; member; member = member->next, index++) {
        if (by_index && index == step.index) return member;
        char fallback[DEFAULT_NAME_SIZE];
        const char *name = by_index ? NULL : member_name(parent, member, index, fallback);
        if (!name) continue;
        if (step_matches(step, name, true)) return member;
        if (!similar && step_matches(step, name, false)) similar = member;
    }
    return similar;
}

mote_walk mote_path_walk(const mote_node *root, const char *path) {
    mote_walk walk = {root, NULL, *path ? path : NULL};
    while (walk.rest) {
        mote_step step = mote_path_step(walk.rest);
        const mote_node *member = follow(walk.node, step);
        if (!member) break;
        walk = (mote_walk){member, walk.node, step.next};
    }
    return walk;
}

const char *mote_node_type_name(const mote_node *node) {
    static const char *const names[] = {"null", "true or false", "a number", "a string", "a list", "an object"};
    return names[node->type];
}

mote_status mote_path_fail(const mote_tree *tree, const char *path, mote_walk walk, mote_error *error) {
    const mote_node *parent = walk.node;
    mote_step step = mote_path_step(walk.rest);
    mote_spelling spelling = {.typed = step.start, .length = (size_t)(step.end - step.start)};
    int index = 0;
    for (const mote_node *member = parent->first; member; member = member->next, index++) {
        char fallback[DEFAULT_NAME_SIZE];
        const char *name = member_name(parent, member, index, fallback);
        if (name) mote_spelling_offer(&spelling, name);
    }
    char reason[64];
    const char *advice = reason;
    if (parent->type != MOTE_NODE_LIST && parent->type != MOTE_NODE_OBJECT) {
        (void)snprintf(reason, sizeof reason, "it is %s, so set it as a whole", mote_node_type_name(parent));
    } else if (parent->type == MOTE_NODE_LIST && parent->count && (step.index >= 0 || !spelling.known[0])) {
        (void)snprintf(reason, sizeof reason, "use an index from 0 to %d", parent->count - 1);
    } else {
        advice = mote_spelling_advice(&spelling);
    }
    mote_place place = mote_tree_place(tree, parent->key_start);
    if (walk.rest == path) {
        return mote_fail_at(error, MOTE_ERROR_ARGUMENT, place, "there is no \"%.*s\"; %s", (int)spelling.length,
                            step.start, advice);
    }
    return mote_fail_at(error, MOTE_ERROR_ARGUMENT, place, "\"%.*s\" has no \"%.*s\"; %s", (int)(walk.rest - 1 - path),
                        path, (int)spelling.length, step.start, advice);
}
