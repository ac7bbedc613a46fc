/* Reading a foreign file's JSON. NULL is a value that is absent, and has no members. */
#ifndef MOTE_IMPORT_NODES_H
#define MOTE_IMPORT_NODES_H

#include "import/files.h"

#define EACH_MEMBER(member, container)                                                                                 \
    for (const mote_node *member = first_member(container); (member);                                                  \
         (member) = (member)->next) /* NOLINT: a declaration */

static inline const mote_node *first_member(const mote_node *container) {
    return container ? container->first : NULL;
}

static inline mote_place place_of_node(mote_importer *importer, const mote_node *node) {
    return node ? place_at(importer, node->key_start) : NOWHERE;
}

/* NULL if the key is absent, or its value is null. */
const mote_node *mote_member(const mote_node *object, const char *key);

/* A boolean counts as 0 or 1, and a value that is no number is refused. The result is within LARGEST_NUMBER. */
double mote_number_of(mote_importer *importer, const mote_node *node, double usual);

static inline double member_number(mote_importer *importer, const mote_node *object, const char *key, double usual) {
    return mote_number_of(importer, mote_member(object, key), usual);
}

/* Sets as many of `out` as a list has. */
void mote_numbers_of(mote_importer *importer, const mote_node *list, double *out, int count);

/* Empty unless it is a string. */
static inline const char *member_text(const mote_node *object, const char *key) {
    const mote_node *member = mote_member(object, key);
    return member && member->string ? member->string : "";
}

static inline bool has_type(const mote_node *object, const char *type) {
    return strcmp(member_text(object, "type"), type) == 0;
}

#endif
