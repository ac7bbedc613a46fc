/* Any text as an effect file: refused with a reason, or played and drawn for a few steps. */
#include "support/play.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    mote_document *document =
        mote_document_parse(data, size, &(mote_document_options){.allocator = fuzz_allocator()}, NULL);
    if (!document) return 0;

    /* A long prewarm is legal, and only more of the same steps. */
    const mote_node *prewarm = mote_document_find(document, "prewarm");
    bool is_quick = !prewarm || (prewarm->type == MOTE_NODE_NUMBER && prewarm->number <= 1);

    mote_effect *effect = fuzz_compile(document);
    mote_document_destroy(document);
    if (effect && is_quick) fuzz_play(effect);
    mote_effect_release(effect);
    return 0;
}
