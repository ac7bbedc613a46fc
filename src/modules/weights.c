#include "modules/weights.h"

#include "language/formula.h"

typedef struct weighted_table {
    curve picker; /* from a random number to the index of a row */
    const float *rows;
} weighted_table;

static const weighted_table *make_table(compilation *c, const mote_node *name, const weighted_rows *rows) {
    mote_error error;
    size_t count = (size_t)rows->count, width = (size_t)rows->width;
    float *numbers = mote_assets_take(&c->assets, count, (width + 2) * sizeof *numbers, "a zone's table", &error);
    if (!numbers) refuse_asset(c, name, &error);
    weighted_table *table = numbers ? mote_keep(c, 1, sizeof *table) : NULL;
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
    graph_push(&c->graph, &c->zone_tables, (zone_table){rows->source, table});
    return table;
}

void mote_pick_row(const site *at, const mote_node *name, const weighted_rows *rows, node *row) {
    compilation *c = at->s->c;
    const weighted_table *table = NULL;
    for (size_t i = c->zone_tables.count; i > 0 && !table; i--) {
        if (c->zone_tables.items[i - 1].source == rows->source) table = c->zone_tables.items[i - 1].table;
    }
    if (!table) table = make_table(c, name, rows);
    if (!table) return;
    int count = table->picker.count;
    if (!count) {
        refuse(c, name, "\"%.60s\" %s, so there is nowhere to be born", name->string, rows->if_weightless);
        return;
    }
    node index = mote_graph_follow(&c->graph, compute(at, "chance(0)").c[0], table->picker, 0, (float)count);
    for (int i = 0; i < rows->width; i++) {
        row[i] = mote_graph_lookup(&c->graph, index, (lookup){count, rows->width, table->rows + i});
    }
}
