/* Particle Designer's keys as an emitter in the xy plane. */
#include "import/designer/designer.h"

#include <math.h>

/* OpenGL's blend factors. */
enum { ONE = 1, SOURCE_ALPHA = 770, ONE_MINUS_SOURCE_ALPHA, DESTINATION_ALPHA, ONE_MINUS_DESTINATION_COLOR = 775 };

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
                       mote_number_phrase(source).text, mote_number_phrase(destination).text, nearest);
    return nearest;
}

static void write_emit(mote_writer *writer, const mote_designer *designer) {
    double capacity = designer->capacity, life = designer->life.base, duration = designer->duration;
    if (designer->position_type > 0) mote_writer_key(writer, "space: \"local\"");
    mote_writer_key(writer, "capacity: %s", mote_number_phrase(capacity).text);
    if (is_one_burst(designer)) {
        mote_writer_key(writer, "emit: { bursts: [{ count: %s }] }", mote_number_phrase(capacity).text);
        return;
    }
    double rate = designer->is_pex ? (capacity - 1) / fmax(life, 0.01) : capacity / (life > 0 ? life : frame_time);
    if (rate == 0) mote_importer_warn(designer->importer, NOWHERE, "a pex with a maxParticles of 1 emits nothing");
    if (duration == 0) {
        mote_importer_warn(designer->importer, NOWHERE,
                           "the duration is 0 or absent, so it emits for one frame; -1 is endless");
        duration = frame_time;
    }
    mote_phrase ending = mote_phrase_of(", duration: %s", mote_number_phrase(duration).text);
    mote_writer_key(writer, "emit: { rate: %s%s }", mote_number_phrase(fmin(rate, MOST_BIRTHS)).text,
                    duration > 0 ? ending.text : "");
}

/* Declares a variable if the value is random. Returns what a formula should call it. */
static mote_phrase declare(mote_writer *writer, const char *name, mote_varied value) {
    if (value.variance == 0) return mote_number_phrase(value.base);
    mote_writer_item(writer, "%s: %s,", name, mote_range_phrase(range_of(value)).text);
    return mote_phrase_of("%s", name);
}

/* Returns the module that sets the velocity, or nothing. */
static mote_phrase declare_launch(mote_writer *writer, const mote_designer *designer) {
    mote_range speed = range_of(designer->speed);
    if (mote_range_is(speed, 0)) return mote_phrase_of("%s", "");
    mote_phrase value;
    if (designer->angle.variance != 0) {
        declare(writer, "heading", designer->angle);
        value = mote_phrase_of("\"%s * [cos(radians(heading)), sin(radians(heading)), 0]\"",
                               declare(writer, "launch_speed", designer->speed).text);
    } else {
        double x = cos(designer->angle.base * PI / 180), y = sin(designer->angle.base * PI / 180);
        double slowest = speed.base[0] - speed.spread[0] / 2, fastest = speed.base[0] + speed.spread[0] / 2;
        value = mote_numbers_phrase((double[]){slowest * x, slowest * y, 0}, 3);
        if (mote_range_varies(speed)) {
            value = mote_phrase_of("{ between: [%s, %s] }", value.text,
                                   mote_numbers_phrase((double[]){fastest * x, fastest * y, 0}, 3).text);
        }
    }
    return mote_phrase_of("{ type: \"velocity\", value: %s },", value.text);
}

/* Returns the module that sets the position in radius mode. */
static mote_phrase declare_circling(mote_writer *writer, const mote_designer *designer) {
    mote_phrase phase = declare(writer, "phase", designer->angle);
    if (!mote_range_is(range_of(designer->turn_rate), 0)) {
        phase = mote_phrase_of("%s + %s * age", phase.text, declare(writer, "turn_rate", designer->turn_rate).text);
    }
    mote_phrase radius = declare(writer, "start_radius", designer->radius[START]);
    if (!keeps_start(designer, designer->radius)) {
        mote_phrase end = declare(writer, "end_radius", designer->radius[FINISH]);
        if (strcmp(radius.text, end.text) != 0) radius = mote_phrase_of("mix(%s, %s, progress)", radius.text, end.text);
    }
    return mote_phrase_of("{ type: \"formula\", code: \"position = -[cos(radians(%s)), sin(radians(%s)), 0] * %s;\" },",
                          phase.text, phase.text, radius.text);
}

/* Something that runs in a line from one value to another over a particle's life. */
typedef struct {
    const char *initializer, *behaviour;
    mote_phrase ends[2], usual;
    bool steady;
} change;

static change change_of(const char *initializer, const char *behaviour, const mote_range ends[2], double usual,
                        double least, double most) {
    change self = {.initializer = initializer, .behaviour = behaviour};
    for (int i = START; i <= FINISH; i++) self.ends[i] = mote_bounded_phrase(ends[i], least, most);
    self.usual = mote_numbers_phrase((double[]){usual, usual, usual}, ends[START].count);
    self.steady = !mote_range_varies(ends[START]) && strcmp(self.ends[START].text, self.ends[FINISH].text) == 0;
    return self;
}

enum { SIZE, ANGLE, COLOR, OPACITY, CHANGE_COUNT };

static void describe_looks(mote_writer *writer, const mote_designer *designer, double aspect,
                           change changes[CHANGE_COUNT]) {
    const mote_varied *size = designer->size, *rotation = designer->rotation, (*color)[4] = designer->color;
    changes[SIZE] =
        change_of("size", "scale", (mote_range[]){range_of(size[START]), range_of(size[FINISH])}, 1, 0, INFINITY);
    if (keeps_start(designer, size)) changes[SIZE].steady = true;
    if (aspect != 1 && changes[SIZE].steady) {
        double width = fmax(size[START].base, 0);
        changes[SIZE].ends[START] = mote_numbers_phrase((double[]){width, width * aspect}, 2);
    }
    mote_range angles[] = {mote_range_scaled(range_of(rotation[START]), -1),
                           mote_range_scaled(range_of(rotation[FINISH]), -1)};
    changes[ANGLE] = change_of("angle", "turn", angles, 0, -INFINITY, INFINITY);
    changes[COLOR] =
        change_of("color", "tint", (mote_range[]){color_range(color[START]), color_range(color[FINISH])}, 1, 0, 1);

    /* These source factors leave a particle's opacity out of the sum. */
    double source = designer->blend_source, destination = designer->blend_destination;
    bool ignored = (source == ONE || source == ONE_MINUS_DESTINATION_COLOR) &&
                   (destination == ONE || destination == DESTINATION_ALPHA);
    mote_range opacities[2];
    for (int i = START; i <= FINISH; i++) opacities[i] = ignored ? number_range(1, 0) : range_of(color[i][3]);
    changes[OPACITY] = change_of("opacity", "fade", opacities, 1, 0, 1);
    /* A fade may exceed 1, so it would not clamp these ends by itself. */
    for (int i = START; i <= FINISH; i++) {
        if (!mote_range_varies(opacities[i]) || opacities[i].base[0] + opacities[i].spread[0] / 2 <= 1) continue;
        mote_phrase name = declare(writer, i == START ? "start_alpha" : "finish_alpha", color[i][3]);
        changes[OPACITY].ends[i] = mote_phrase_of("\"min(%s, 1)\"", name.text);
    }
}

static void write_steady(mote_writer *writer, const change *self) {
    if (!self->steady || strcmp(self->ends[START].text, self->usual.text) == 0) return;
    mote_writer_item(writer, "{ type: \"%s\", value: %s },", self->initializer, self->ends[START].text);
}

static void write_curve(mote_writer *writer, const change *self) {
    enum { FITS_A_LINE = 70 };
    const char *start = self->ends[START].text, *finish = self->ends[FINISH].text;
    if (self->steady) return;
    if (strlen(start) + strlen(finish) <= FITS_A_LINE) {
        mote_writer_item(writer, "{ type: \"%s\", value: { keys: [[0, %s], [1, %s]] } },", self->behaviour, start,
                         finish);
        return;
    }
    mote_writer_item(writer, "{ type: \"%s\", value: { keys: [", self->behaviour);
    mote_writer_item(writer, "  [0, %s],", start);
    mote_writer_item(writer, "  [1, %s],", finish);
    mote_writer_item(writer, "] } },");
}

static void write_forces(mote_writer *writer, const mote_designer *designer) {
    mote_writer_module(writer, "accelerate", (mote_range){3, {designer->gravity[0], designer->gravity[1], 0}}, 0);
    mote_range inward = mote_range_scaled(range_of(designer->radial), -1), around = range_of(designer->tangential);
    if (!mote_range_is(inward, 0))
        mote_writer_item(writer, "{ type: \"attract\", strength: %s },", mote_range_phrase(inward).text);
    if (!mote_range_is(around, 0)) {
        mote_writer_item(writer, "{ type: \"vortex\", strength: %s, axis: [0, 0, 1] },",
                         mote_range_phrase(around).text);
    }
}

static void write_modules(mote_writer *writer, const mote_designer *designer) {
    bool circles = is_radius_mode(designer);
    double aspect = designer->is_pex ? writer->texture.aspect : 1;

    mote_writer_section(writer, "variables: {");
    mote_phrase motion = circles ? declare_circling(writer, designer) : declare_launch(writer, designer);
    change changes[CHANGE_COUNT];
    describe_looks(writer, designer, aspect, changes);

    mote_writer_section(writer, "init: [");
    mote_writer_item(writer, "{ type: \"life\", value: %s },",
                     mote_bounded_phrase(range_of(designer->life), 0, INFINITY).text);
    double box[3] = {2 * fabs(designer->box[0]), 2 * fabs(designer->box[1]), 0};
    if (!circles && box[0] + box[1] > 0) {
        mote_writer_item(writer, "{ type: \"position\", zone: { type: \"box\", size: %s } },",
                         mote_numbers_phrase(box, 3).text);
    }
    /* A burst is seen before the first step can place it. */
    if (circles ? is_one_burst(designer) : motion.text[0] != 0) mote_writer_item(writer, "%s", motion.text);
    if (!changes[SIZE].steady) mote_writer_module(writer, "size", (mote_range){2, {1, aspect}}, 1);
    for (int i = 0; i < CHANGE_COUNT; i++) write_steady(writer, &changes[i]);

    mote_writer_section(writer, "update: [");
    if (circles) {
        mote_writer_item(writer, "%s", motion.text);
    } else {
        write_forces(writer, designer);
    }
    for (int i = 0; i < CHANGE_COUNT; i++) write_curve(writer, &changes[i]);
}

bool mote_designer_convert(mote_designer *designer, const char *name) {
    mote_importer *importer = designer->importer;
    if (!designer->has_capacity) {
        return mote_importer_refuse(importer, NOWHERE, "it has no maxParticles, so it is not a particle effect%s",
                                    designer->is_pex ? "" : "; it may be a sprite sheet");
    }
    designer->capacity = floor(designer->capacity);
    if (designer->capacity < 1 || designer->capacity > MOST_BIRTHS) {
        return mote_importer_refuse(importer, NOWHERE, "maxParticles is %s; it must be from 1 to 100 million",
                                    mote_number_phrase(designer->capacity).text);
    }
    if (designer->emitter_type != 0 && !is_radius_mode(designer)) {
        return mote_importer_refuse(importer, NOWHERE, "emitterType is %s; it must be 0 (gravity) or 1 (radius)",
                                    mote_number_phrase(designer->emitter_type).text);
    }
    /* The runtimes premultiply a texture, and this factor then multiplies by its alpha again. */
    designer->texture.alpha_twice = designer->blend_source == SOURCE_ALPHA;
    mote_writer writer;
    if (!mote_writer_begin(&writer, importer, name, "Particle Designer. One unit is one point", &designer->texture))
        return false;
    write_emit(&writer, designer);
    write_modules(&writer, designer);
    const char *blend = choose_blend(designer);
    mote_phrase field = mote_phrase_of("blend: \"%s\"", blend);
    return mote_writer_finish(&writer, "", strcmp(blend, "alpha") != 0 ? field.text : "",
                              mote_designer_preview(designer).text);
}
