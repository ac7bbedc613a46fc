/* Painting one tile's items in order. */
#include "base/prefetch.h"
#include "raster/paint.h"

/* A tile's records are scattered through the frame's, so each is asked for this many items ahead. */
enum { FETCH_AHEAD = 16 };

static void begin_pass(brush *tool, const pass *batch, canvas *target) {
    const mote_material *material = batch->source.batch->material;
    bool opaque = material->blend == MOTE_BLEND_OPAQUE;
    if (opaque && material->depth_test) WIDE_NAME(mote_canvas_keep_depth)(target);
    tool->target = target;
    tool->view = batch->source.view;
    tool->material = material;
    tool->texture = batch->texture;
    tool->tests_depth = target->has_depth && material->depth_test;
    tool->is_soft = tool->tests_depth && !opaque && material->softness > 0;
    tool->cross_fades = material->cell_scale != 1 && batch->texture->cells > 1;
    tool->brightest = (float)held(material->intensity, 0, BRIGHTEST);
    tool->count = 0;
    tool->next_color = 0;
}

static void paint_items(brush *tool, const pass *batch, const uint32_t *numbers, int count) {
    placed_items items;
    place_items(&items, batch, numbers, count);
    shapes_read_color(&items.shapes);
    cell_pairs cells = read_cells(&items.shapes.records, (float)tool->texture->cells);
    patches flat;
    flat.shows = 0;
    if (items.patches) WIDE_NAME(mote_prepare_patches)(&flat, tool, &items, &cells);
    for (int lane = 0; lane < count; lane++) {
        if (flat.shows >> lane & 1) {
            WIDE_NAME(mote_paint_patch)(tool, &flat, lane, items.shapes.color, fade_of(tool, &cells, lane));
        } else if (items.others >> lane & 1) {
            triangle_style style = {tool, int_lane_of(&cells.cells[0], lane), fade_of(tool, &cells, lane)};
            item_triangles(&items, batch, lane, numbers[lane], (triangle_sink){WIDE_NAME(mote_paint_triangle), &style});
        }
    }
}

/* Paints those at the front that belong to the pass, and returns how many they were. */
static size_t paint_pass(const pass *batch, const uint32_t *items, size_t count, canvas *target) {
    brush tool;
    begin_pass(&tool, batch, target);
    size_t done = 0, stride = (size_t)batch->source.batch->stride;
    while (done < count && items[done] < batch->end_item) {
        size_t first = done;
        for (; done < count && done < first + WIDTH && items[done] < batch->end_item; done++) {
            size_t ahead = done + FETCH_AHEAD;
            if (ahead >= count || items[ahead] >= batch->end_item || batch->parts > 1) continue;
            const char *record = batch->source.records + (items[ahead] - batch->first_item) * stride;
            prefetch(record, 0, 1);
            prefetch(record, stride - 1, 1);
        }
        paint_items(&tool, batch, items + first, (int)(done - first));
    }
    brush_flush(&tool);
    return done;
}

void WIDE_NAME(mote_raster_tile)(const drawing *job, int tile, const uint32_t *items, size_t count, canvas *target) {
    target->left = tile % job->columns * TILE_WIDTH;
    target->top = tile / job->columns * TILE_HEIGHT;
    target->width = (int)lesser(job->image.width - target->left, TILE_WIDTH);
    target->height = (int)lesser(job->image.height - target->top, TILE_HEIGHT);
    WIDE_NAME(mote_canvas_load)(target, job);
    const pass *batch = job->passes;
    for (size_t done = 0; done < count;) {
        batch = find_pass(job, batch, items[done]);
        done += paint_pass(batch, items + done, count - done, target);
    }
    WIDE_NAME(mote_canvas_store)(target, job);
}
