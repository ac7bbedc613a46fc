/* Painting one tile's items in order. */
#include "base/prefetch.h"
#include "raster/shade.h"

/* A tile's records are scattered through the frame's, so each is asked for this many items ahead. */
enum { FETCH_AHEAD = 16 };

static void begin_pass(brush *tool, const easel *at, const pass *batch, fragments *out, shading *shader) {
    const mote_material *material = batch->source.batch->material;
    mote_batch_kind kind = batch->source.batch->kind;
    WIDE_NAME(mote_fragments_begin)(out, at, batch);
    if (batch->code) WIDE_NAME(mote_shade_begin)(shader, at, batch, out);
    tool->target = at->target;
    tool->view = batch->source.view;
    tool->material = material;
    tool->texture = batch->texture;
    tool->brightest = (float)held(material->intensity, 0, BRIGHTEST);
    tool->in_color = batch->texture->format == SHEET_GREY || batch->texture->format == SHEET_COLOR;
    tool->cross_fades = material->cell_scale != 1 && batch->texture->cells > 1;
    tool->trims = !material->repeats && (!batch->code || material->shader->code->stays_within_texture);
    tool->has_weights = out->is_linear && (kind == MOTE_BATCH_QUADS || kind == MOTE_BATCH_LINES);
    tool->smooths = batch->smooths;
    tool->is_plain = !out->is_linear && !out->fog && !out->edges;
    tool->out = out;
    tool->shader = batch->code ? shader : NULL;
    tool->count = 0;
    tool->next_color = 0;
}

/* What the colours of quads are premultiplied by. */
WIDE_INLINE wide read_weights(const brush *tool, const shapes *quads) {
    wide weight = wide_mul(low_half(read_word(&quads->records, offsetof(mote_quad, weight))), wide_set(1.0F / 65535));
    weight = wide_mul(weight, card_dim(tool->out, &quads->cards));
    return wide_select(wide_less(wide_set(0), weight), weight, quads->color[3]);
}

static void paint_items(brush *tool, const pass *batch, const uint32_t *numbers, int count) {
    placed_items items;
    place_items(&items, batch, numbers, count);
    cell_pairs cells = read_cells(&items.shapes.records, (float)tool->texture->cells);
    if (tool->shader) {
        WIDE_NAME(mote_shade_records)(tool->shader, &items.shapes, &cells);
    } else {
        shapes_read_color(&items.shapes);
    }
    wide color[5];
    memcpy(color, items.shapes.color, sizeof items.shapes.color);
    color[4] = tool->has_weights ? read_weights(tool, &items.shapes) : color[3];
    patches flat;
    flat.shows = 0;
    if (items.patches) WIDE_NAME(mote_prepare_patches)(&flat, tool, &items, &cells);
    for (int lane = 0; lane < count; lane++) {
        if (!((flat.shows | items.others) >> lane & 1)) continue;
        if (tool->shader) WIDE_NAME(mote_shade_record)(tool->shader, &items.shapes.records, lane);
        if (items.others >> lane & 1) {
            triangle_style style = {tool, int_lane_of(&cells.cells[0], lane), fade_of(tool, &cells, lane),
                                    lane_of(&color[4], lane)};
            item_triangles(&items, batch, lane, numbers[lane], (triangle_sink){WIDE_NAME(mote_paint_triangle), &style});
        } else if (tool->shader) {
            WIDE_NAME(mote_shade_patch)(tool->shader, &flat, lane);
        } else {
            WIDE_NAME(mote_paint_patch)(tool, &flat, lane, color, fade_of(tool, &cells, lane));
        }
    }
}

/* Paints those at the front that belong to the pass, and returns how many they were. */
static size_t paint_pass(const easel *at, const pass *batch, const uint32_t *items, size_t count) {
    brush tool;
    fragments out;
    shading shader;
    begin_pass(&tool, at, batch, &out, &shader);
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
    tool.shader ? WIDE_NAME(mote_page_flush)(&shader.page) : brush_flush(&tool);
    if (!batch->smooths) return done;
    at->edges->holds_depth |= out.blend == MOTE_BLEND_OPAQUE && out.tests_depth;
    if (!at->edges->holds_depth) WIDE_NAME(mote_edges_join)(at->edges, at->target);
    return done;
}

void WIDE_NAME(mote_raster_tile)(const easel *at, const uint32_t *items, size_t count) {
    const drawing *job = at->job;
    canvas *target = at->target;
    if (at->loads) {
        target->left = at->tile % job->columns * TILE_WIDTH;
        target->top = at->tile / job->columns * TILE_HEIGHT;
        target->width = (int)lesser(job->image.width - target->left, TILE_WIDTH);
        target->height = (int)lesser(job->image.height - target->top, TILE_HEIGHT);
        WIDE_NAME(mote_canvas_load)(target, job);
    }
    target->has_changed = at->loads || count > 0;
    const pass *batch = job->passes;
    for (size_t done = 0; done < count;) {
        batch = find_pass(job, batch, items[done]);
        done += paint_pass(at, batch, items + done, count - done);
    }
    if (at->edges) WIDE_NAME(mote_edges_join)(at->edges, target);
    if (at->stores) WIDE_NAME(mote_canvas_store)(target, job);
}
