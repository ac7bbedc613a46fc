#include "modules/weights.h"

#include "modules/module.h"

typedef struct {
    curve picker; /* from a draw to the index of a row */
    const float *rows;
} weighted_table;

static const weighted_table *make_table(builder *b, const mote_node *name, const weighted_rows *rows) {
    mote_error error;
    size_t count = (size_t)rows->count, width = (size_t)rows->width;
    float *numbers = mote_assets_take(&b->assets, count, (width + 2) * sizeof *numbers, "a zone's table", &error);
    if (!numbers) refuse_asset(b, name, &error);
    weighted_table *table = numbers ? mote_graph_take(&b->graph, 1, sizeof *table) : NULL;
    if (!table) return NULL;

    float *starts = numbers, *indices = numbers + count, *kept = numbers + 2 * count;
    double total = 0, so_far = 0;
    for (int i = 0; i < rows->count; i++) total += rows->describe(rows->source, i, kept);
    *table = (weighted_table){{.ease = EASE_STEP, .times = starts, .values = indices}, kept};
    for (int i = 0, *used = &table->picker.count; i < rows->count; i++) {
        double weight = rows->describe(rows->source, i, kept + (size_t)*used * width);
        if (!(weight > 0)) continue;
        starts[*used] = (float)(so_far / total);
        indices[*used] = (float)*used;
        ++*used;
        so_far += weight;
    }
    if (!array_push(&b->options->allocator, &b->zone_tables, (zone_table){rows->source, table}))
        b->graph.out_of_memory = true;
    return table;
}

void mote_pick_row(builder *b, const mote_node *name, const weighted_rows *rows, node *row) {
    const weighted_table *table = NULL;
    for (size_t i = b->zone_tables.count; i > 0 && !table; i--) {
        if (b->zone_tables.items[i - 1].source == rows->source) table = b->zone_tables.items[i - 1].table;
    }
    if (!table) table = make_table(b, name, rows);
    if (!table) return;
    int count = table->picker.count;
    if (!count) {
        refuse(b, name, "\"%.60s\" %s, so there is nowhere to be born", name->string, rows->if_weightless);
        return;
    }
    node index = mote_graph_follow(&b->graph, mote_code(b, "draw(0)").c[0], table->picker, 0, (float)count);
    for (int i = 0; i < rows->width; i++) {
        row[i] = mote_graph_lookup(&b->graph, index, (lookup){count, rows->width, table->rows + i});
    }
}
