/* Painting one tile's items in order. */
#include "raster/paint.h"

/* A tile's records are scattered through the frame's, so each is asked for this many items ahead. */
enum { FETCH_AHEAD = 8 };

static brush brush_for(const pass *batch, canvas *target) {
    const mote_material *material = batch->source.batch->material;
    bool opaque = material->blend == MOTE_BLEND_OPAQUE;
    if (opaque && material->depth_test) WIDE_NAME(mote_canvas_keep_depth)(target);
    return (brush){target,
                   batch->source.view,
                   material,
                   batch->texture,
                   .tests_depth = target->has_depth && material->depth_test,
                   .writes_depth = opaque && material->depth_test,
                   .is_soft = target->has_depth && !opaque && material->softness > 0};
}

static void paint_item(brush *tool, const pass *batch, uint32_t item) {
    const record_source *source = &batch->source;
    int part;
    const void *record = item_record(batch, item, &part);
    tool->cells = record_cells(source->batch, record);
    /* A host could give two textures one id. */
    if (tool->cells.cells[0] >= tool->texture->cells || tool->cells.cells[1] >= tool->texture->cells) return;

    card shape;
    if (!is_card(source->batch->kind)) {
        record_triangles(source, record, part, batch->parts, WIDE_NAME(mote_paint_triangle), tool);
    } else if (!record_card(source, record, &shape)) {
        return;
    } else if (card_is_patch(&shape, source->view)) {
        WIDE_NAME(mote_paint_patch)(tool, &shape, record_color(source->batch->kind, record));
    } else {
        card_triangles(source, record, &shape, WIDE_NAME(mote_paint_triangle), tool);
    }
}

void WIDE_NAME(mote_raster_tile)(const drawing *job, int tile, const uint32_t *items, size_t count, canvas *target) {
    target->left = tile % job->columns * TILE_WIDTH;
    target->top = tile / job->columns * TILE_HEIGHT;
    target->width = (int)lesser(job->image.width - target->left, TILE_WIDTH);
    target->height = (int)lesser(job->image.height - target->top, TILE_HEIGHT);
    WIDE_NAME(mote_canvas_load)(target, job);

    const pass *batch = job->passes;
    for (size_t i = 0; i < count;) {
        batch = find_pass(job, batch, items[i]);
        brush tool = brush_for(batch, target);
        for (; i < count && items[i] < batch->end_item; i++) {
            if (i + FETCH_AHEAD < count && items[i + FETCH_AHEAD] < batch->end_item) {
                int part;
                wide_prefetch(item_record(batch, items[i + FETCH_AHEAD], &part));
            }
            paint_item(&tool, batch, items[i]);
        }
    }
    WIDE_NAME(mote_canvas_store)(target, job);
}
