/* A libGDX emitter's particles: their lives, places, motion and looks. */
#include "import/frames.h"
#include "import/libgdx/libgdx.h"
#include "import/plane.h"
#include "import/ranges.h"

typedef struct {
    mote_importer *importer;
    const mote_gdx_emitter *source;
    mote_emitter_draft emitter;
    mote_over cycle, life;
    const mote_json *head_start; /* the share of its life that a particle has lived when it is born; or NULL */
} conversion;

static void warn_if_drawn_by_cycle(const conversion *self, const mote_gdx_value *value) {
    if (!mote_gdx_varies(value) || value->is_independent) return;
    mote_importer_warn(self->importer, value->place, "%s is drawn for each particle here, and once a cycle in libGDX",
                       value->section);
}

static void add_life(conversion *self) {
    mote_importer *importer = self->importer;
    mote_emitter_draft *emitter = &self->emitter;
    mote_gdx_value life = mote_gdx_scaled(self->source->life, 0.001),
                   offset = mote_gdx_scaled(self->source->life_offset, 0.001);
    warn_if_drawn_by_cycle(self, &life);
    warn_if_drawn_by_cycle(self, &offset);
    mote_json *length = mote_gdx_json(emitter, "lifetime", &life, self->cycle, 0, INFINITY);
    if (offset.is_active) {
        length = mote_as_operand(emitter, "whole_life", length);
        mote_json *skipped = mote_gdx_operand(emitter, "life_offset", &offset, self->cycle);
        mote_json_add(importer, emitter->variables, "head_start: %v",
                      mote_formula_of(importer, "clamp(%v / max(%v, 0.001), 0, 0.999)", skipped, length));
        self->head_start = mote_formula_of(importer, "head_start");
        self->life = (mote_over){"mix(head_start, 1, progress)", 0, 1};
        length = mote_formula_of(importer, "%v * (1 - head_start)", length);
    }
    mote_add_init(emitter, "life", length);
}

static bool is_always_zero(const mote_gdx_value *value) {
    return !mote_gdx_changes(value) && !mote_gdx_varies(value) && mote_gdx_mean(value, 0) == 0;
}

/* Returns the angle of a particle's place on the rim of an ellipse, if it has one. */
static mote_json *add_ellipse(conversion *self, const mote_json *center) {
    static const double sides[][2] = {[GDX_BOTH] = {0, 360}, [GDX_TOP] = {-179, 0}, [GDX_BOTTOM] = {0, 179}};
    mote_importer *importer = self->importer;
    mote_emitter_draft *emitter = &self->emitter;
    mote_json *radii[2], *angle = NULL, *place = mote_formula_of(importer, "position");
    for (int i = 0; i < 2; i++) {
        mote_gdx_value radius = mote_gdx_scaled(self->source->spawn[i], 0.5);
        radii[i] = mote_gdx_operand(emitter, i ? "half_height" : "half_width", &radius, self->cycle);
    }
    double radius;
    bool is_round = mote_json_equal(radii[0], radii[1]) && mote_is_constant(radii[0], &radius);
    if (self->source->on_edges) {
        const double *side = sides[self->source->side];
        angle = mote_as_operand(emitter, "bearing", mote_json_interval(importer, side[0], side[1]));
        place = mote_polar(importer, angle, is_round ? radii[0] : mote_json_of(importer, "1"));
    } else {
        mote_json_add(importer, emitter->init,
                      "{type: 'position', zone: {type: 'circle', radius: %g, axis: [0, 0, 1], center: %v}}",
                      is_round ? fabs(radius) : 1, is_round ? center : NULL);
        if (is_round) return NULL;
    }
    if (!is_round) place = mote_formula_of(importer, "%v * [%v, %v, 0]", place, radii[0], radii[1]);
    place = mote_sum(importer, place, mote_as_operand(emitter, "offset", mote_json_of(importer, "%v", center)));
    mote_add_code(importer, emitter->init, mote_formula_of(importer, "position = %v;", place));
    return angle;
}

/* Returns what add_ellipse does. */
static mote_json *add_position(conversion *self) {
    mote_importer *importer = self->importer;
    const mote_gdx_emitter *source = self->source;
    const double *x = source->offset[0].low, *y = source->offset[1].low;
    mote_json *center = x[0] == 0 && x[1] == 0 && y[0] == 0 && y[1] == 0
                            ? NULL
                            : mote_json_of(importer, "[%v, %v, 0]", mote_json_interval(importer, x[0], x[1]),
                                           mote_json_interval(importer, y[0], y[1]));
    int flat_sides = is_always_zero(&source->spawn[0]) + is_always_zero(&source->spawn[1]);
    if (source->shape == GDX_POINT || flat_sides >= (source->shape == GDX_ELLIPSE ? 1 : 2)) {
        if (center)
            mote_json_add(importer, self->emitter.init, "{type: 'position', zone: {type: 'point', center: %v}}",
                          center);
        return NULL;
    }
    for (int i = 0; i < 2; i++) warn_if_drawn_by_cycle(self, &source->spawn[i]);
    if (source->shape == GDX_ELLIPSE) return add_ellipse(self, center);

    bool is_box = source->shape == GDX_SQUARE;
    mote_json *sides = mote_json_of(importer, "[]");
    for (int i = 0; i < 2; i++) {
        mote_gdx_value side =
            mote_gdx_scaled(source->spawn[i], is_box && mote_gdx_mean(&source->spawn[i], 0.5) < 0 ? -1 : 1);
        mote_json_add(importer, sides, "%v",
                      mote_gdx_json(&self->emitter, i ? "spawn_height" : "spawn_width", &side, self->cycle,
                                    is_box ? 0 : -INFINITY, INFINITY));
    }
    mote_json_add(importer, self->emitter.init,
                  is_box ? "{type: 'position', zone: {type: 'box', size: [...%v, 0], center: %v}}"
                         : "{type: 'position', zone: {type: 'line', start: [0, 0, 0], end: [...%v, 0], center: %v}}",
                  sides, center);
    return NULL;
}

/* A particle with a head start has already gone as far as its speed then would have taken it. */
static void add_speed(conversion *self, const char *name, const mote_gdx_value *speed, const mote_json *heading,
                      bool turns) {
    mote_importer *importer = self->importer;
    if (is_always_zero(speed)) return;
    if (!turns && !self->head_start) {
        mote_gdx_add_speed(&self->emitter, name, speed, heading, self->life);
        return;
    }
    mote_json *now = mote_gdx_operand(&self->emitter, name, speed, self->life);
    mote_add_travel(&self->emitter, heading, now);
    if (!self->head_start) return;
    mote_add_code(importer, self->emitter.init,
                  mote_formula_of(importer, "position += %v * life * head_start / (1 - head_start);",
                                  mote_polar(importer, heading, now)));
}

/* Whether `aligned` adds the heading to the rotation. */
static bool is_aligned(const mote_gdx_emitter *source) {
    bool moves = source->velocity.is_active, turns = is_animated(&source->angle),
         spins = is_animated(&source->rotation);
    return source->is_aligned && (moves ? !turns || spins : source->rotation.is_active && !turns && !spins);
}

static void add_motion(conversion *self, const mote_json *bearing) {
    const mote_gdx_emitter *source = self->source;
    mote_emitter_draft *emitter = &self->emitter;
    bool turns = mote_gdx_changes(&source->angle);
    const mote_json *heading = bearing && !is_animated(&source->angle) ? bearing : NULL;
    if (!heading && (is_aligned(source) || !is_always_zero(&source->velocity)))
        heading = mote_gdx_operand(emitter, "heading", &source->angle, self->life);
    if (source->velocity.is_active) {
        add_speed(self, "pace", &source->velocity, heading, turns);
        add_speed(self, "wind", &source->wind, mote_json_of(self->importer, "0"), false);
        add_speed(self, "gravity", &source->gravity, mote_json_of(self->importer, "90"), false);
    }
    if (is_aligned(source)) mote_add_update(emitter, "turn", heading);
    if (is_always_zero(&source->rotation)) return;
    mote_json *rotation = mote_gdx_json(emitter, "turn", &source->rotation, self->life, -INFINITY, INFINITY);
    mote_gdx_changes(&source->rotation) ? mote_add_update(emitter, "turn", rotation)
                                        : mote_add_init(emitter, "angle", rotation);
}

static void add_colors(conversion *self) {
    mote_emitter_draft *emitter = &self->emitter;
    const mote_gdx_value *alpha = &self->source->transparency;
    mote_json *tint = mote_unless_white(mote_gradient_json(self->importer, self->source->tint, 1, self->life));
    tint && tint->kind == JSON_OBJECT ? mote_add_update(emitter, "tint", tint) : mote_add_init(emitter, "color", tint);
    if (!mote_gdx_changes(alpha) && !mote_gdx_varies(alpha) && mote_gdx_mean(alpha, 0) >= 1) return;
    mote_json *opacity = mote_gdx_json(emitter, "alpha", alpha, self->life, 0, 1);
    mote_gdx_changes(alpha) ? mote_add_update(emitter, "fade", opacity) : mote_add_init(emitter, "opacity", opacity);
}

static mote_frames fetch_images(const conversion *self) {
    const mote_gdx_emitter *source = self->source;
    size_t count = source->sprite_mode == GDX_SINGLE ? MIN(source->images.count, 1) : source->images.count;
    const char **paths = (const char **)mote_importer_take(self->importer, count + 1, sizeof *paths);
    for (size_t i = 0; paths && i < count; i++) {
        const char *path = source->images.items[i]; /* one that was packed in an atlas may have no extension */
        paths[i] = strchr(file_name_of(path), '.') ? path : mote_importer_format(self->importer, "%s.png", path);
    }
    mote_frames_need need = source->sprite_mode == GDX_ANIMATED ? FRAMES_IN_ORDER
                            : source->scale[1].is_active        ? FRAMES_STRETCHED
                                                                : FRAMES_IN_PROPORTION;
    return mote_frames_fetch(self->importer, paths, paths ? (int)count : 0, need, source->images_place,
                             (mote_frame_finder){0});
}

/* The scales are the image's width and height. A cell of a sheet is larger than its image by these factors. */
static void add_cell_sizes(conversion *self, const mote_frames *frames, double factors[2]) {
    mote_importer *importer = self->importer;
    if (!frames->sheet) return;
    if (self->source->sprite_mode == GDX_ANIMATED) {
        for (int i = 0; i < 2; i++) factors[i] = (double)frames->cell[i] / frames->sizes[0][i];
        mote_add_update(
            &self->emitter, "animate",
            mote_formula_of(importer, "min(%s * %d, %d)", self->life.formula, frames->count, frames->count - 1));
        return;
    }
    mote_json *keys = mote_json_of(importer, "[]");
    for (int i = 0; i < frames->count; i++)
        mote_json_add(importer, keys, "[%d, %g]", i, (double)frames->cell[0] / frames->sizes[i][0]);
    mote_add_init(&self->emitter, "frame", mote_random_frame(importer, frames->count));
    mote_add_update(&self->emitter, "scale", mote_json_of(importer, "{over: 'frame', ease: 'step', keys: %v}", keys));
}

static void add_size(conversion *self, const mote_frames *frames) {
    mote_importer *importer = self->importer;
    mote_emitter_draft *emitter = &self->emitter;
    const mote_gdx_value *scales = self->source->scale;
    double factors[2] = {1, 1}, aspect = scales[1].is_active ? 1 : (double)frames->cell[1] / frames->cell[0];
    add_cell_sizes(self, frames, factors);
    mote_json *sides[2];
    for (int i = 0; i <= scales[1].is_active; i++) {
        mote_gdx_value side = mote_gdx_scaled(scales[i], factors[i]);
        sides[i] = mote_gdx_json(emitter, i ? "height" : "width", &side, self->life, 0, INFINITY);
    }
    mote_json *size = scales[1].is_active ? mote_json_of(importer, "[%v, %v]", sides[0], sides[1]) : sides[0];
    if (aspect != 1) mote_add_init(emitter, "size", mote_json_of(importer, "[1, %g]", aspect));
    bool is_steady = aspect == 1 && !mote_gdx_changes(&scales[0]) && !mote_gdx_changes(&scales[1]);
    is_steady ? mote_add_init(emitter, "size", size) : mote_add_update(emitter, "scale", size);
}

static void add_emitter(mote_effect_draft *effect, const mote_gdx_emitter *source) {
    mote_importer *importer = effect->importer;
    conversion self = {importer, source, mote_emitter_begin(importer, mote_emitter_name(effect, source->name)),
                       .life = OVER_LIFE};
    self.cycle = mote_gdx_add_emission(&self.emitter, source);
    add_life(&self);
    add_motion(&self, add_position(&self));
    mote_frames frames = fetch_images(&self);
    add_size(&self, &frames);
    add_colors(&self);
    mote_json_add(importer, self.emitter.draws, "{texture: %v, sheet: %v, blend: %s, premultiplied: %b}",
                  frames.texture, frames.sheet, source->is_additive ? "add" : NULL, source->is_premultiplied);
    mote_emitter_finish(effect, &self.emitter);
}

static bool convert(mote_importer *importer, const void *start) {
    (void)start;
    mote_gdx_emitters emitters = {0};
    if (!mote_gdx_parse(importer, &emitters)) return false;
    mote_effect_draft effect = mote_effect_begin(importer);
    for (size_t i = 0; i < emitters.count && !has_failed(importer); i++) add_emitter(&effect, &emitters.items[i]);
    mote_frame_flat_effect(&effect);
    return mote_effect_finish(&effect, "libGDX, in its own units");
}

const mote_format_reader mote_libgdx_reader = {NULL, convert, .needs_text = true};
