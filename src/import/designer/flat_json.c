/* A plist's keys in one JSON object. */
#include "base/decimal.h"
#include "import/designer/designer.h"
#include "import/files.h"

static bool read_member(mote_designer *designer, const mote_node *member) {
    mote_decimal number = mote_decimal_format(member->number);
    const char *value = member->string ? member->string : number.text;
    if (member->type == MOTE_NODE_NULL) value = "";
    if (member->type == MOTE_NODE_LIST) value = "[...]";
    if (member->type == MOTE_NODE_OBJECT) value = "{...}";
    return mote_designer_set(designer, member->key, value, place_at(designer->importer, member->key_start));
}

static bool convert(mote_importer *importer, const void *start) {
    (void)start;
    const mote_node *root = mote_importer_json(importer);
    if (!root) return false;
    mote_designer designer = {.importer = importer};
    for (const mote_node *member = root->first; member && member->key; member = member->next) {
        if (!read_member(&designer, member)) return false;
    }
    return mote_designer_convert(&designer);
}

const mote_format_reader mote_flat_json_reader = {NULL, convert, .needs_text = true};
