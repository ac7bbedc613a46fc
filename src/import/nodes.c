#include "import/nodes.h"

const mote_node *mote_member(const mote_node *object, const char *key) {
    enum { MOST_KEYS = 1024 }; /* so that an object which is used often cannot make an import slow */
    const mote_node *member = object && object->type == MOTE_NODE_OBJECT ? object->first : NULL;
    for (int i = 0; member && i < MOST_KEYS; i++, member = member->next) {
        if (strcmp(member->key, key) == 0) return member->type == MOTE_NODE_NULL ? NULL : member;
    }
    return NULL;
}

double mote_number_of(mote_importer *importer, const mote_node *node, double usual) {
    if (!node || node->type == MOTE_NODE_NULL) return usual;
    if ((node->type == MOTE_NODE_NUMBER && !isnan(node->number)) || node->type == MOTE_NODE_BOOLEAN)
        return clamp(node->number, -LARGEST_NUMBER, LARGEST_NUMBER);
    mote_importer_refuse(importer, place_of_node(importer, node), "%s is %s; it must be a number such as -0.5",
                         node->key ? excerpt_of(node->key).text : "this",
                         mote_excerpt_of(importer->file.text + node->start, node->end - node->start).text);
    return usual;
}

void mote_numbers_of(mote_importer *importer, const mote_node *list, double *out, int count) {
    const mote_node *member = first_member(list);
    for (int i = 0; member && i < count; i++, member = member->next) out[i] = mote_number_of(importer, member, out[i]);
}
