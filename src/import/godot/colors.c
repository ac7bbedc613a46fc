/* A particle's own colour: a constant, a ramp over its life, a ramp that it picks from, and a turn of hue. */
#include "import/godot/godot.h"
#include "import/ranges.h"

enum { MOST_HUES = 8 };

/* Godot's matrix, which it applies transposed, so that even white takes a hue. */
static void turn_hue(double color[3], double turns) {
    static const double gray[3] = {0.299, 0.587, 0.114};
    static const double quarter[3][3] = {{0.168, 0.330, -0.497}, {-0.328, 0.035, 0.292}, {1.25, -1.05, -0.203}};
    double c = cos(2 * PI * turns), s = sin(2 * PI * turns), turned[3] = {0};
    EACH_AXIS(from)
        EACH_AXIS(to) turned[to] += color[from] * (gray[to] + c * ((from == to) - gray[to]) + s * quarter[from][to]);
    memcpy(color, turned, sizeof turned);
}

static mote_gradient recolored(mote_importer *importer, mote_gradient ramp, const double color[3], double hue) {
    mote_gradient result = {0};
    for (size_t i = 0; i < MAX(ramp.stops.count, 1); i++) {
        mote_color_stop stop = ramp.stops.count ? ramp.stops.items[i] : (mote_color_stop){0, {1, 1, 1}};
        EACH_AXIS(channel) stop.color[channel] *= color[channel];
        turn_hue(stop.color, hue);
        mote_gradient_add(importer, &result, stop, false);
    }
    return result;
}

/* A narrow range of hues is a line between two colours, and a wide one a choice of several. */
static mote_json *color_over_life(const godot_system *system, mote_gradient ramp, const double color[3],
                                  double brightness) {
    mote_importer *importer = system->importer;
    mote_track hue = mote_godot_track(system, "hue_variation", 0, 0);
    if (!mote_track_is_steady(hue))
        mote_importer_warn(importer, system->node->place, "hue_variation_curve is left out; its middle stands in");
    double middle = mote_hermite_at(hue.ends[0].curve, 0.5), first = hue.ends[0].factor * middle;
    double span = clamp(hue.ends[1].factor * middle - first, -1, 1);
    int count = fabs(span) <= 0.15 ? 2 : (int)ceil(fabs(span) * (MOST_HUES - 2)) + 2;
    mote_json *choices = mote_json_of(importer, "[]"), *ends[2];
    for (int i = 0; i < count; i++) {
        double share = count == 2 ? i : (i + 0.5) / count;
        ends[i > 0] =
            mote_gradient_json(importer, recolored(importer, ramp, color, first + span * share), brightness, OVER_LIFE);
        mote_json_add(importer, choices, "%v", ends[i > 0]);
    }
    return count == 2 ? mote_json_between(importer, ends[0], ends[1]) : mote_json_of(importer, "{choose: %v}", choices);
}

static void add_fade(godot_system *system, mote_hermite curve, double factor, mote_over over) {
    mote_track track = mote_track_clamped(system->importer, track_of(factor, factor, curve), 0, INFINITY);
    mote_add_update(&system->emitter, "fade", mote_track_unless(system->importer, track, over, 1));
}

double mote_godot_add_colors(godot_system *system) {
    mote_importer *importer = system->importer;
    const godot_section *process = system->process;
    double color[4] = {1, 1, 1, 1};
    mote_godot_vector(process, "color", color, 4);
    mote_gradient ramp = mote_godot_gradient(importer, mote_godot_resource(process, "color_ramp"));
    mote_gradient palette = mote_godot_gradient(importer, mote_godot_resource(process, "color_initial_ramp"));
    double brightness = mote_gradient_brightness(recolored(importer, ramp, color, 0));
    double palette_brightness = mote_gradient_brightness(palette);

    const mote_over picked = {"random(2)", 0, 1};
    mote_json *start = mote_unless_white(mote_gradient_json(importer, palette, palette_brightness, picked));
    mote_json *later = mote_unless_white(color_over_life(system, ramp, color, brightness));
    bool is_steady = !start && ramp.stops.count < 2;
    mote_add_init(&system->emitter, "color", is_steady ? later : start);
    mote_add_update(&system->emitter, "tint", is_steady ? NULL : later);

    add_fade(system, palette.alpha, 1, picked);
    add_fade(system, ramp.alpha, color[3], OVER_LIFE);
    add_fade(system, mote_godot_curve(importer, mote_godot_resource(process, "alpha_curve"), 0), 1, OVER_LIFE);

    mote_hermite emission = mote_godot_curve(importer, mote_godot_resource(process, "emission_curve"), 0);
    if (!emission.count) return brightness * palette_brightness;
    /* It adds to a brightness of 1, so a tint dims all but its peak. */
    double peak = 1 + mote_track_peak(track_of(1, 1, emission));
    for (size_t i = 0; i < emission.count; i++) emission.items[i].value += 1;
    mote_track dimming = mote_track_clamped(importer, track_of(1 / peak, 1 / peak, emission), 0, 1);
    mote_add_update(&system->emitter, "tint", mote_track_unless(importer, dimming, OVER_LIFE, 1));
    return brightness * palette_brightness * peak;
}
