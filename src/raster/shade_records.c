/* The inputs that belong to a record, and the pixels of a patch. */
#include "raster/shade.h"

void WIDE_NAME(mote_shade_begin)(shading *self, const easel *at, const pass *batch, fragments *out) {
    WIDE_NAME(mote_page_begin)(&self->page, at, batch, out);
    const lens *view = batch->source.view;
    for (int axis = 0; axis < 3; axis++) {
        for (int i = 0; i < 3; i++) self->axes[axis][i] = view->rows[axis][i] / (axis < 2 ? view->scale[axis] : 1);
    }
    for (int i = 0; i < PIXEL_CHANNELS; i++) self->inputs[i] = wide_set(i == PIXEL_SUNLIGHT);
    self->dims = wide_set(1);
    const pixel_page *page = &self->page;
    self->reads_directions = false;
    for (int i = 0; i < page->lane_count + page->uniform_count; i++) {
        int index = (i < page->lane_count ? page->lanes[i] : page->uniforms[i - page->lane_count]).index;
        self->reads_directions |= index >= PIXEL_NORMAL && index < PIXEL_UP + 3;
    }
}

/* From a direction in eye space. */
WIDE_INLINE void to_scene(const shading *self, wide x, wide y, wide z, wide scene[3]) {
    const float *scale = self->page.batch->source.view->scale;
    wide eye[3] = {wide_div(x, wide_set(scale[0])), wide_div(y, wide_set(scale[1])), z};
    for (int i = 0; i < 3; i++) {
        scene[i] =
            wide_dot(eye, (wide[]){wide_set(self->axes[0][i]), wide_set(self->axes[1][i]), wide_set(self->axes[2][i])});
    }
}

/* Turned against `ray`. It is the reverse of the view's `forward`, unless it is that of a quad with some area. */
static void find_normals(shading *self, const wide ray[3], bool are_quads) {
    const wide *right = &self->inputs[PIXEL_RIGHT], *up = &self->inputs[PIXEL_UP];
    wide *normal = &self->inputs[PIXEL_NORMAL];
    for (int i = 0; i < 3; i++) {
        int next = (i + 1) % 3, last = (i + 2) % 3;
        normal[i] = wide_sub(wide_mul(right[next], up[last]), wide_mul(right[last], up[next]));
    }
    wide inverse = are_quads ? wide_inverse(wide_sqrt(wide_dot(normal, normal))) : wide_set(0);
    wide_int has_own = wide_less(wide_set(0), inverse);
    inverse = wide_select(wide_less(wide_set(0), wide_dot(normal, ray)), wide_negate(inverse), inverse);
    for (int i = 0; i < 3; i++) {
        normal[i] = wide_select(has_own, wide_mul(normal[i], inverse), wide_set(-self->axes[2][i]));
    }
}

/* PIXEL_POINT is the centre, and PIXEL_RIGHT and PIXEL_UP are the whole sides. */
static void read_cards(shading *self, const cards *card) {
    const record_source *source = &self->page.batch->source;
    wide *in = self->inputs;
    const wide *across = card->sides[0].pixels, *down = card->sides[1].pixels, (*axes)[3] = card->axes;
    wide area = wide_abs(wide_sub(wide_mul(across[0], down[1]), wide_mul(across[1], down[0])));
    in[PIXEL_FOOTPRINT] = wide_div(wide_sqrt(wide_square_length(down[0], down[1])), area);
    in[PIXEL_FOOTPRINT + 1] = wide_div(wide_sqrt(wide_square_length(across[0], across[1])), area);
    self->dims = card_dim(self->page.out, card);

    wide ray[3];
    to_scene(self, card->center[0], card->center[1], card->center[2], ray);
    for (int i = 0; i < 3; i++) {
        in[PIXEL_POINT + i] = wide_add(ray[i], wide_set(source->view->origin[i]));
        if (source->view->parallel) ray[i] = wide_set(self->axes[2][i]);
    }
    if (source->batch->kind == MOTE_BATCH_LINES) {
        wide w = lens_wide_w(source->view, wide_max(card->center[2], wide_set(source->view->near_plane)));
        to_scene(self, wide_mul(across[0], w), wide_mul(across[1], w), wide_set(0), &in[PIXEL_RIGHT]);
    } else {
        to_scene(self, axes[0][0], axes[0][1], axes[0][2], &in[PIXEL_RIGHT]);
    }
    to_scene(self, wide_negate(axes[1][0]), wide_negate(axes[1][1]), wide_negate(axes[1][2]), &in[PIXEL_UP]);
    find_normals(self, ray, source->batch->kind == MOTE_BATCH_QUADS);
}

void WIDE_NAME(mote_shade_records)(shading *self, const shapes *records, const cell_pairs *cells) {
    for (int i = 0; i < 2; i++) self->inputs[PIXEL_CELL + i] = wide_from_int(cells->cells[i]);
    self->inputs[PIXEL_FADE] = cells->fade;
    if (is_card(records->records.source->batch->kind)) read_cards(self, &records->cards);
}

static void read_color_and_channels(const mote_batch *batch, const char *record, float inputs[PIXEL_INPUTS]) {
#define COLOR_OFFSET(NAME, name, type) offsetof(type, color),
    static const uint8_t color_offsets[] = {BATCH_KINDS(COLOR_OFFSET)};
#undef COLOR_OFFSET
    uint16_t color[4];
    memcpy(color, record + color_offsets[batch->kind], sizeof color);
    for (int i = 0; i < 4; i++) inputs[PIXEL_COLOR + i] = (float)color[i] / 65535;
    record += record_size(batch->kind);
    for (int i = 0; i < batch->material->shader->channel_count; i++, record += sizeof(float)) {
        memcpy(&inputs[PIXEL_CHANNELS + i], record, sizeof(float));
    }
}

void WIDE_NAME(mote_shade_record)(shading *self, const record_lanes *records, int lane) {
    pixel_page *page = &self->page;
    WIDE_NAME(mote_page_end_record)(page);
    for (int i = 0; i < PIXEL_CHANNELS; i++) page->record[i] = lane_of(&self->inputs[i], lane);
    self->dim = lane_of(&self->dims, lane);
    const mote_batch *batch = records->source->batch;
    const char *record = records->source->records + (size_t)int_lane_of(&records->words, lane) * 4;
    read_color_and_channels(batch, record, page->record);
    if (batch->kind != MOTE_BATCH_STRIPS) return;
    memcpy(self->far_end, page->record, sizeof self->far_end);
    read_color_and_channels(batch, record + batch->stride, self->far_end);
}

/* Over a patch, every input varies evenly, if at all. */
static planes patch_input(const float *record, const planes uv[2], int index) {
    if (index < PIXEL_UV + 2) return uv[index - PIXEL_UV];
    planes value = level_plane(wide_set(record[index]));
    int axis = index - PIXEL_POINT;
    if (axis < 0 || axis >= 3) return value;
    float right = record[PIXEL_RIGHT + axis], up = record[PIXEL_UP + axis];
    value.at = wide_set(record[index] + (up - right) / 2);
    value = planes_add(&value, &uv[0], wide_set(right));
    return planes_add(&value, &uv[1], wide_set(-up));
}

void WIDE_NAME(mote_shade_patch)(shading *self, const patches *all, int lane) {
    pixel_page *page = &self->page;
    fragments *out = page->out;
    const planes uv[2] = {spread_plane(&all->uv[0], lane), spread_plane(&all->uv[1], lane)};
    const int inputs = page->lane_count;
    for (int i = 0; i < inputs; i++) self->lanes[i].plane = patch_input(page->record, uv, page->lanes[i].index);
    const bool feathered = is_feathered(all, lane), has_depth = needs_depth(out),
               opaque = out->blend == MOTE_BLEND_OPAQUE;
    const wide dim = wide_set(self->dim);

    spans rows;
    find_spans(all, lane, &rows);
    canvas_row *first_row = &out->target->rows[int_lane_of(&all->corner[1], lane)];
    int left = int_lane_of(&all->corner[0], lane), height = int_lane_of(&all->size[1], lane);
    for (int row = 0; row < height; row++) {
        /* NOLINTNEXTLINE(clang-analyzer-core.CallAndMessage): find_spans has filled this many rows */
        wide y = wide_set((float)row), x = wide_add(lane_numbers(), wide_set(rows.starts[row]));
        for (int column = (int)rows.starts[row], end = (int)rows.ends[row]; column < end; column += WIDTH) {
            int at = page_add_run(page, first_row[row].values + left + column, MIN(end - column, WIDTH));
            for (int i = 0; i < inputs; i++)
                wide_store(page->lanes[i].numbers + at, plane_at(&self->lanes[i].plane, x, y));
            wide_store(page->coverage + at, feathered ? wide_mul(patch_coverage(all, lane, x, y), dim) : dim);
            if (has_depth) wide_store(out->depths + at, patch_depth(all, lane, x, y));
            if (opaque) wide_store(page->alphas + at, wide_set(page->record[PIXEL_COLOR + 3]));
            x = wide_add(x, wide_set(WIDTH));
        }
    }
}
