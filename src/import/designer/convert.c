/* Particle Designer's keys as an emitter in the xy plane. */
#include "import/designer/designer.h"

#include "import/draft.h"
#include "import/ranges.h"

/* What happens "at every frame" happens this often. */
static const double frame_time = 1.0 / 60;

static mote_range range_of(mote_varied value) {
    return number_range(value.base, 2 * value.variance);
}

static mote_range color_range(const mote_varied channels[3]) {
    mote_range range = {.count = 3};
    for (int i = 0; i < 3; i++) {
        range.base[i] = channels[i].base;
        range.spread[i] = 2 * fabs(channels[i].variance);
    }
    return range;
}

static bool is_one_burst(const mote_designer *designer) {
    return !designer->is_pex && designer->life.base <= 0 && designer->duration >= 0 && designer->duration <= frame_time;
}

static const char *choose_blend(const mote_designer *designer) {
    double source = designer->blend_source, destination = designer->blend_destination;
    bool plain = source == ONE || source == SOURCE_ALPHA;
    if ((plain && destination == ONE) || destination == DESTINATION_ALPHA) return "add";
    if (plain && destination == ONE_MINUS_SOURCE_ALPHA) return "alpha";
    if (source == ONE_MINUS_DESTINATION_COLOR && destination == ONE) return "screen";
    const char *nearest = destination == ONE ? "add" : "alpha";
    mote_importer_warn(designer->importer, NOWHERE,
                       "Mote has no blend like blendFuncSource %s with blendFuncDestination %s; \"%s\" stands in",
                       mote_number_text(source).text, mote_number_text(destination).text, nearest);
    return nearest;
}

static void add_emission(mote_emitter_draft *emitter, const mote_designer *designer) {
    mote_importer *importer = emitter->importer;
    double capacity = designer->capacity, life = designer->life.base, duration = designer->duration;
    mote_json_add(importer, emitter->keys, "space: %s, capacity: %g", designer->position_type > 0 ? "local" : NULL,
                  capacity);
    if (is_one_burst(designer)) {
        mote_json_add(importer, emitter->emit, "bursts: [{count: %g}]", capacity);
        return;
    }
    double rate = designer->is_pex ? (capacity - 1) / fmax(life, 0.01) : capacity / (life > 0 ? life : frame_time);
    if (rate == 0) mote_importer_warn(importer, NOWHERE, "a pex with a maxParticles of 1 emits nothing");
    if (duration == 0) {
        mote_importer_warn(importer, NOWHERE, "the duration is 0 or absent, so it emits for one frame; -1 is endless");
        duration = frame_time;
    }
    mote_json_add(importer, emitter->emit, "rate: %g", fmin(rate, MOST_BIRTHS));
    if (duration > 0) mote_json_add(importer, emitter->emit, "duration: %g", duration);
}

static mote_json *declare(mote_emitter_draft *emitter, const char *name, mote_varied value) {
    return mote_as_operand(emitter, name, mote_range_json(emitter->importer, range_of(value)));
}

/* The starting velocity in gravity mode. */
static mote_json *launch(mote_emitter_draft *emitter, const mote_designer *designer) {
    mote_importer *importer = emitter->importer;
    mote_varied speed = designer->speed;
    if (mote_range_is(range_of(speed), 0)) return NULL;
    if (designer->angle.variance != 0) {
        mote_json *heading = declare(emitter, "heading", designer->angle);
        return mote_formula_of(importer, "%v * [cos(radians(%v)), sin(radians(%v)), 0]",
                               declare(emitter, "launch_speed", speed), heading, heading);
    }
    double x = cos(designer->angle.base * PI / 180), y = sin(designer->angle.base * PI / 180);
    double slowest = speed.base - fabs(speed.variance), fastest = speed.base + fabs(speed.variance);
    return mote_json_between(importer, mote_json_of(importer, "[%g, %g, 0]", slowest * x, slowest * y),
                             mote_json_of(importer, "[%g, %g, 0]", fastest * x, fastest * y));
}

/* The code that sets the position in radius mode. */
static mote_json *circling(mote_emitter_draft *emitter, const mote_designer *designer) {
    mote_importer *importer = emitter->importer;
    mote_json *phase = declare(emitter, "phase", designer->angle);
    if (!mote_range_is(range_of(designer->turn_rate), 0))
        phase = mote_formula_of(importer, "%v + %v * age", phase, declare(emitter, "turn_rate", designer->turn_rate));
    mote_json *radius = declare(emitter, "start_radius", designer->radius[START]);
    if (!keeps_start(designer, designer->radius)) {
        mote_json *end = declare(emitter, "end_radius", designer->radius[FINISH]);
        if (!mote_json_equal(radius, end)) radius = mote_formula_of(importer, "mix(%v, %v, progress)", radius, end);
    }
    mote_json *offset =
        mote_formula_of(importer, "-[cos(radians(%v)), sin(radians(%v)), 0] * %v", phase, phase, radius);
    if (!offset) return NULL;
    if (designer->is_pex || designer->position_type > 0)
        return mote_formula_of(importer, "position = %s;", offset->text);

    /* cocos2d's free particles circle the place of their birth, wherever the emitter has gone since. */
    mote_json_add(importer, emitter->variables, "offset: [0, 0, 0]");
    return mote_formula_of(importer, "let next = %s; position += next - offset; offset = next;", offset->text);
}

static void add_motion(mote_emitter_draft *emitter, const mote_designer *designer) {
    mote_importer *importer = emitter->importer;
    if (is_radius_mode(designer)) {
        mote_json *code = circling(emitter, designer);
        /* A burst is seen before the first step can place it. */
        if (is_one_burst(designer)) mote_add_code(importer, emitter->init, code);
        mote_add_code(importer, emitter->update, code);
        return;
    }
    if (designer->box[0] != 0 || designer->box[1] != 0) {
        mote_json_add(importer, emitter->init, "{type: 'position', zone: {type: 'box', size: [%g, %g, 0]}}",
                      2 * fabs(designer->box[0]), 2 * fabs(designer->box[1]));
        double c = cos(designer->turn * PI / 180), s = sin(designer->turn * PI / 180);
        if (fmod(designer->turn, 180) != 0) {
            mote_add_code(importer, emitter->init,
                          mote_formula_of(importer, "position = position.x * [%g, %g, 0] + position.y * [%g, %g, 0];",
                                          c, -s, s, c));
        }
    }
    mote_add_init(emitter, "velocity", launch(emitter, designer));
    mote_range gravity = {3, {designer->gravity[0], designer->gravity[1], 0}};
    mote_add_update(emitter, "accelerate", mote_range_unless(importer, gravity, 0));
    mote_json *inward = mote_range_unless(importer, mote_range_scaled(range_of(designer->radial), -1), 0);
    mote_json *around = mote_range_unless(importer, range_of(designer->tangential), 0);
    if (inward) mote_json_add(importer, emitter->update, "{type: 'attract', strength: %v}", inward);
    if (around) mote_json_add(importer, emitter->update, "{type: 'vortex', strength: %v, axis: [0, 0, 1]}", around);
}

/* Something that runs in a line from one value to another over a particle's life. */
typedef struct {
    const char *initializer, *behaviour;
    double usual, least, most;
} look;

static void add_line(mote_emitter_draft *emitter, const char *type, const mote_json *start, const mote_json *finish) {
    mote_add_update(emitter, type, mote_json_of(emitter->importer, "{keys: [[0, %v], [1, %v]]}", start, finish));
}

static void add_change(mote_emitter_draft *emitter, look kind, mote_range from, mote_range to) {
    mote_importer *importer = emitter->importer;
    mote_range bounded = mote_range_bounded(from, kind.least, kind.most);
    mote_json *start = mote_range_json(importer, bounded);
    mote_json *finish = mote_range_json(importer, mote_range_bounded(to, kind.least, kind.most));
    if (mote_range_varies(from) || !mote_json_equal(start, finish)) {
        add_line(emitter, kind.behaviour, start, finish);
    } else {
        mote_add_init(emitter, kind.initializer, mote_range_unless(importer, bounded, kind.usual));
    }
}

static void add_size(mote_emitter_draft *emitter, const mote_designer *designer, double aspect) {
    mote_importer *importer = emitter->importer;
    mote_range start = range_of(designer->size[START]), finish = range_of(designer->size[FINISH]);
    bool steady = !mote_range_varies(start) && mote_range_is(finish, start.base[0]);
    if (keeps_start(designer, designer->size)) {
        mote_add_init(emitter, "size", mote_range_unless(importer, mote_range_bounded(start, 0, INFINITY), 1));
    } else if (steady && aspect != 1) {
        double width = fmax(start.base[0], 0);
        mote_add_init(emitter, "size", mote_json_of(importer, "[%g, %g]", width, width * aspect));
    } else {
        mote_add_init(emitter, "size", mote_range_unless(importer, (mote_range){2, {1, aspect}}, 1));
        add_change(emitter, (look){"size", "scale", 1, 0, INFINITY}, start, finish);
    }
}

static void add_opacity(mote_emitter_draft *emitter, const mote_designer *designer) {
    mote_importer *importer = emitter->importer;
    /* These source factors leave a particle's opacity out of the sum. */
    double source = designer->blend_source, destination = designer->blend_destination;
    if ((source == ONE || source == ONE_MINUS_DESTINATION_COLOR) &&
        (destination == ONE || destination == DESTINATION_ALPHA)) {
        return;
    }
    mote_range ranges[] = {range_of(designer->color[START][3]), range_of(designer->color[FINISH][3])};
    if (!mote_range_varies(ranges[START]) && !mote_range_varies(ranges[FINISH])) {
        add_change(emitter, (look){"opacity", "fade", 1, 0, 1}, ranges[START], ranges[FINISH]);
        return;
    }
    /* A fade may exceed 1, so it would not clamp such an end by itself. */
    mote_json *ends[2];
    for (int i = START; i <= FINISH; i++) {
        ends[i] = mote_range_json(importer, mote_range_bounded(ranges[i], 0, 1));
        if (!mote_range_varies(ranges[i]) || ranges[i].base[0] + ranges[i].spread[0] / 2 <= 1) continue;
        ends[i] = mote_formula_of(importer, "min(%v, 1)",
                                  declare(emitter, i == START ? "start_alpha" : "finish_alpha", designer->color[i][3]));
    }
    add_line(emitter, "fade", ends[START], ends[FINISH]);
}

static void add_looks(mote_emitter_draft *emitter, const mote_designer *designer) {
    mote_importer *importer = emitter->importer;
    mote_asset texture = mote_texture_fetch(importer, &designer->texture);
    add_size(emitter, designer, designer->is_pex ? (double)texture.height / texture.width : 1);
    add_change(emitter, (look){"angle", "turn", 0, -INFINITY, INFINITY},
               mote_range_scaled(range_of(designer->rotation[START]), -1),
               mote_range_scaled(range_of(designer->rotation[FINISH]), -1));
    add_change(emitter, (look){"color", "tint", 1, 0, 1}, color_range(designer->color[START]),
               color_range(designer->color[FINISH]));
    add_opacity(emitter, designer);
    const char *blend = choose_blend(designer);
    mote_json_add(importer, emitter->draws, "{texture: %v, blend: %s}", mote_sprite_texture(texture),
                  strcmp(blend, "alpha") != 0 ? blend : NULL);
}

/* With yCoordFlipped at -1, cocos2d-x reverses every move in gravity mode, and only y in radius mode. */
static void flip(mote_designer *designer) {
    designer->angle.base =
        is_radius_mode(designer) ? -designer->angle.base : remainder(designer->angle.base + 180, 360);
    double *reversed[] = {&designer->gravity[0], &designer->gravity[1], &designer->radial.base,
                          &designer->tangential.base, &designer->turn_rate.base};
    for (int i = 0; i < COUNT_OF(reversed); i++) *reversed[i] = -*reversed[i];
}

/* All but the box of births, which add_motion turns. */
static void turn(mote_designer *designer) {
    if (designer->turn == 0) return;
    double c = cos(designer->turn * PI / 180), s = sin(designer->turn * PI / 180), x = designer->gravity[0],
           y = designer->gravity[1];
    designer->gravity[0] = x * c + y * s;
    designer->gravity[1] = y * c - x * s;
    designer->angle.base = remainder(designer->angle.base - designer->turn, 360);
    for (int end = START; end <= FINISH; end++) designer->rotation[end].base += designer->turn;
}

bool mote_designer_convert(mote_designer *designer) {
    mote_importer *importer = designer->importer;
    if (!mote_designer_check(designer)) return false;
    if (!designer->is_pex && designer->y_flipped == -1) flip(designer);
    turn(designer);

    /* The runtimes premultiply a texture, and this factor then multiplies by its alpha again. */
    designer->texture.changes.alpha_twice = designer->blend_source == SOURCE_ALPHA;

    mote_emitter_draft emitter = mote_emitter_begin(importer, NULL);
    add_emission(&emitter, designer);
    mote_add_init(&emitter, "life",
                  mote_range_json(importer, mote_range_bounded(range_of(designer->life), 0, INFINITY)));
    add_motion(&emitter, designer);
    add_looks(&emitter, designer);

    mote_effect_draft effect = mote_effect_begin(importer);
    mote_emitter_finish(&effect, &emitter);
    effect.preview = mote_designer_preview(designer);
    return mote_effect_finish(&effect, "Particle Designer. One unit is one point");
}
