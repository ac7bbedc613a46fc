/* Generators of numbers and colours. */
#include "import/quarks/quarks.h"

/* Each piece is a cubic Bezier curve of values, which runs until the next one's start. */
static mote_hermite curve_of(mote_importer *importer, const mote_node *generator) {
    mote_hermite curve = {0};
    EACH_MEMBER(piece, mote_member(generator, "functions")) {
        const mote_node *bezier = mote_member(piece, "function");
        double start = member_number(importer, piece, "start", 0),
               end = member_number(importer, piece->next, "start", 1), p[4];
        for (int i = 0; i < 4; i++) p[i] = member_number(importer, bezier, (char[]){'p', (char)('0' + i), 0}, 0);
        if (end - start < 1e-6) continue;
        if (!curve.count || fabs(curve.items[curve.count - 1].value - p[0]) > 1e-6)
            mote_hermite_add(importer, &curve, (mote_curve_key){start, p[0]});
        if (curve.count) curve.items[curve.count - 1].out = 3 * (p[1] - p[0]) / (end - start);
        mote_hermite_add(importer, &curve, (mote_curve_key){end, p[3], 3 * (p[3] - p[2]) / (end - start)});
    }
    return curve;
}

static void warn_of_type(mote_importer *importer, const mote_node *generator) {
    mote_importer_warn(importer, place_of_node(importer, generator),
                       "%s is a \"%s\", which is not read; its default stands in", excerpt_of(generator->key).text,
                       excerpt_of(member_text(generator, "type")).text);
}

mote_track mote_quarks_track(mote_importer *importer, const mote_node *object, const char *key, double usual) {
    const mote_node *generator = mote_member(object, key);
    if (has_type(generator, "PiecewiseBezier")) return track_of(1, 1, curve_of(importer, generator));
    if (has_type(generator, "IntervalValue"))
        return track_between(member_number(importer, generator, "a", 0), member_number(importer, generator, "b", 0));
    if (has_type(generator, "ConstantValue")) {
        usual = member_number(importer, generator, "value", usual);
    } else if (generator && generator->type == MOTE_NODE_OBJECT) {
        warn_of_type(importer, generator);
    } else {
        usual = mote_number_of(importer, generator, usual);
    }
    return track_between(usual, usual);
}

mote_tracks mote_quarks_tracks(mote_importer *importer, const mote_node *object, const char *key) {
    const mote_node *generator = mote_member(object, key);
    if (!has_type(generator, "Vector3Function")) return (mote_tracks){{mote_quarks_track(importer, object, key, 1)}, 1};
    mote_tracks tracks = {.count = 3};
    EACH_AXIS(i) tracks.axes[i] = mote_quarks_track(importer, generator, (char[]){"xyz"[i], 0}, 1);
    return tracks;
}

static void read_color(mote_importer *importer, const mote_node *color, double rgba[4]) {
    for (int i = 0; i < 4; i++) rgba[i] = member_number(importer, color, (char[]){"rgba"[i], 0}, 1);
}

static void add_stop(mote_importer *importer, mote_gradient *gradient, double time, const mote_node *color,
                     bool has_alpha) {
    double rgba[4];
    read_color(importer, color, rgba);
    mote_gradient_add(importer, gradient, (mote_color_stop){time, {rgba[0], rgba[1], rgba[2]}}, false);
    if (has_alpha) mote_hermite_line_to(importer, &gradient->alpha, time, rgba[3]);
}

/* Older files have a list of ranges, of which only the starts count, and the last one's end. */
static mote_gradient gradient_of(mote_importer *importer, const mote_node *generator) {
    mote_gradient gradient = {0};
    EACH_MEMBER(piece, mote_member(generator, "functions")) {
        const mote_node *range = mote_member(piece, "function");
        add_stop(importer, &gradient, member_number(importer, piece, "start", 0), mote_member(range, "a"), true);
        if (!piece->next) add_stop(importer, &gradient, 1, mote_member(range, "b"), true);
    }
    EACH_MEMBER(key, mote_member(mote_member(generator, "color"), "keys"))
        add_stop(importer, &gradient, member_number(importer, key, "pos", 0), mote_member(key, "value"), false);
    EACH_MEMBER(key, mote_member(mote_member(generator, "alpha"), "keys"))
        mote_hermite_line_to(importer, &gradient.alpha, member_number(importer, key, "pos", 0),
                             member_number(importer, key, "value", 1));
    return gradient;
}

static mote_gradient plain_of(mote_importer *importer, const mote_node *generator, const char *key) {
    double rgba[4];
    read_color(importer, mote_member(generator, key), rgba);
    return mote_plain_gradient(importer, rgba);
}

mote_palette mote_quarks_palette(mote_importer *importer, const mote_node *object, const char *key) {
    const mote_node *generator = mote_member(object, key);
    if (has_type(generator, "ColorRange") || has_type(generator, "RandomColor"))
        return (mote_palette){{plain_of(importer, generator, "a"), plain_of(importer, generator, "b")}};
    if (has_type(generator, "RandomColorBetweenGradient"))
        return (mote_palette){{gradient_of(importer, mote_member(generator, "gradient1")),
                               gradient_of(importer, mote_member(generator, "gradient2"))}};
    mote_gradient only = {0};
    if (has_type(generator, "Gradient")) {
        only = gradient_of(importer, generator);
    } else if (has_type(generator, "ConstantColor")) {
        only = plain_of(importer, generator, "color");
    } else if (generator) {
        warn_of_type(importer, generator);
    }
    return (mote_palette){{only, only}};
}

mote_over mote_quarks_over_speed(const quarks_system *system, const mote_node *behavior) {
    const mote_node *range = mote_member(behavior, "speedRange");
    double least = member_number(system->base.importer, range, "a", 0),
           most = member_number(system->base.importer, range, "b", 1);
    return (mote_over){"start_speed", least * system->scale, fmax((most - least) * system->scale, 1e-4)};
}
