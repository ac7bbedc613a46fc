/* JSON5, and edits of it. After the text, each "~" starts an edit: a letter, a digit, a path, "=" and a value. */
#include "support/fuzz.h"

enum { MOST_EDITS = 8 };

static void require_in_order(const mote_node *node) {
    uint32_t end = node->start;
    int count = 0;
    for (const mote_node *member = node->first; member; member = member->next, count++) {
        REQUIRE(end < member->key_start && member->key_start <= member->start && member->start < member->end);
        require_in_order(member);
        end = member->end;
    }
    REQUIRE(end < node->end);
    REQUIRE(node->count == (node->string ? (int)strlen(node->string) : count));
}

static mote_status edit(mote_document *document, char *command, mote_error *error) {
    char *value = strchr(command + 2, '=');
    if (value) *value++ = 0;
    const char *path = command + 2;
    int index = command[1] - '0';
    switch (command[0]) {
    case 'i': return mote_document_insert(document, path, index, value, error);
    case 'm': return mote_document_move(document, path, index, error);
    case 'r': return mote_document_remove(document, path, error);
    default: return mote_document_set(document, path, value, error);
    }
}

static void try_edit(mote_document *document, char *command) {
    char *before = strdup(mote_document_text(document, NULL));
    mote_error error;
    if (edit(document, command, &error) != MOTE_OK) {
        require_explained(&error);
        REQUIRE(strcmp(before, mote_document_text(document, NULL)) == 0);
        /* An edit must never write a text that is wrong. Only a limit, or its own path or value, may stop it. */
        REQUIRE(error.status != MOTE_ERROR_INPUT || strstr(error.message, "<value>") ||
                strstr(error.message, "limit") || strstr(error.message, "UTF-8"));
    }
    free(before);
    require_in_order(mote_document_find(document, ""));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *input = calloc(size + 1, 1);
    REQUIRE(input);
    if (size) memcpy(input, data, size);
    char *next = memchr(input, '~', size);
    mote_error error;
    mote_document_options options = {.allocator = fuzz_allocator()};
    mote_document *document = mote_document_parse(data, next ? (size_t)(next - input) : size, &options, &error);
    if (document) {
        require_in_order(mote_document_find(document, ""));
    } else {
        require_explained(&error);
    }
    for (int i = 0; document && next && i < MOST_EDITS; i++) {
        char *command = next + 1;
        next = strchr(command, '~');
        if (next) *next = 0;
        if (strlen(command) >= 2) try_edit(document, command);
    }
    mote_document_destroy(document);
    free(input);
    return 0;
}
