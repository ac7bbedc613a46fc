#include "language/compilation.h"

void *mote_keep(compilation *c, size_t count, size_t size) {
    return mote_graph_take(&c->graph, count, size);
}

const char *mote_keep_text(compilation *c, const char *text) {
    const char *kept = text ? mote_arena_string(&c->effect->arena, text, strlen(text)) : "";
    if (!kept) c->graph.out_of_memory = true;
    return kept ? kept : "";
}

void *mote_borrow(compilation *c, size_t count, size_t size) {
    void *memory = mote_allocate_zeroed(&c->options->allocator, count, size);
    if (!memory) c->graph.out_of_memory = true;
    return memory;
}

void mote_give_back(compilation *c, void *memory) {
    mote_free(&c->options->allocator, memory);
}

const mote_image *mote_load_image(compilation *c, const char *source, uint32_t offset) {
    mote_error error;
    const mote_image *image = mote_assets_image(&c->assets, source, &error);
    const char *message = image ? mote_image_warning(image) : error.message;
    if (message) mote_problem(&c->problems, image ? MOTE_OK : error.status, offset, "%s", message);
    return image;
}

void mote_compilation_free(compilation *c) {
    for (int i = 0; c->outlines && i < c->effect->info.emitter_count; i++) {
        mote_give_back(c, c->outlines[i].variables);
        mote_give_back(c, c->outlines[i].alive_events.items);
        mote_names_free(&c->outlines[i].variable_names, &c->options->allocator);
    }
    void *blocks[] = {c->outlines, c->parameter_used, c->zone_tables.items, c->roots.items};
    for (int i = 0; i < COUNT_OF(blocks); i++) mote_give_back(c, blocks[i]);
    mote_assets_finish(&c->assets);
    mote_graph_free(&c->graph);
}
