/* A plist's keys in one JSON object. */
#include "base/decimal.h"
#include "import/designer/designer.h"

static bool read_member(mote_designer *designer, const mote_node *member) {
    mote_decimal number = mote_decimal_format(member->number);
    const char *value = member->string ? member->string : number.text;
    if (member->type == MOTE_NODE_NULL) value = "";
    if (member->type == MOTE_NODE_LIST) value = "[...]";
    if (member->type == MOTE_NODE_OBJECT) value = "{...}";
    return mote_designer_set(designer, member->key, value, member->key_start);
}

bool mote_flat_json_convert(mote_importer *importer, mote_found_effect effect) {
    mote_document_options options = {.name = importer->options.name, .allocator = *importer->allocator};
    mote_document *document = mote_document_parse(importer->text, importer->size, &options, importer->error);
    if (!document) return false;
    mote_designer designer = {.importer = importer, .texture.offset = NOWHERE};
    bool fine = true;
    for (const mote_node *member = mote_document_find(document, "")->first; fine && member && member->key;
         member = member->next) {
        fine = read_member(&designer, member);
    }
    mote_document_destroy(document);
    return fine && mote_designer_convert(&designer, effect.name);
}
