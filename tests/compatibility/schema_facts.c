/* Prints the schema as one fact a line, leaving out its prose and its order, which are free to change. */
#include "mote/mote.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_PATH = 512 };

static bool is_prose(const mote_node *node) {
    return node->type == MOTE_NODE_STRING && node->key &&
           (strcmp(node->key, "description") == 0 || strcmp(node->key, "title") == 0);
}

static void print_facts(const char *text, const mote_node *node, const char *path) {
    if (!node->first || (node->type == MOTE_NODE_LIST && node->key && strcmp(node->key, "default") == 0)) {
        printf("%s ", path + 1);
        for (uint32_t i = node->start; i < node->end; i++) {
            if (text[i] != ' ' && text[i] != '\n') putchar(text[i]);
        }
        putchar('\n');
        return;
    }
    for (const mote_node *child = node->first; child; child = child->next) {
        char longer[LONGEST_PATH];
        snprintf(longer, sizeof longer, "%s/%s", path, child->key ? child->key : "*");
        if (!is_prose(child)) print_facts(text, child, longer);
    }
}

int main(void) {
    size_t size = mote_schema(NULL, NULL, 0);
    char *text = malloc(size + 1);
    if (!text) return 1;
    mote_schema(NULL, text, size + 1);
    mote_document *schema = mote_document_parse(text, size, NULL, NULL);
    free(text);
    if (!schema) return 1;
    print_facts(mote_document_text(schema, NULL), mote_document_find(schema, ""), "");
    mote_document_destroy(schema);
    return 0;
}
