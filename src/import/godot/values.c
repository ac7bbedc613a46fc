/* Curves, gradients, and the values that use them. */
#include "import/godot/godot.h"

#include <stdlib.h>

static void warn_unless_read(mote_importer *importer, const godot_section *resource, const char *type) {
    if (!resource || godot_is(resource, type)) return;
    mote_importer_warn(importer, resource->place, "a %s is not read in place of a %s, and is left out",
                       excerpt_of(resource->type).text, type);
}

mote_hermite mote_godot_curve(mote_importer *importer, const godot_section *resource, int axis) {
    enum { POINT_SIZE = 6 }; /* a time, a value, two slopes, and two modes for the editor */
    static const char *const axes[] = {"curve_x", "curve_y", "curve_z"};
    if (godot_is(resource, "CurveTexture")) resource = mote_godot_resource(resource, "curve");
    if (godot_is(resource, "CurveXYZTexture")) resource = mote_godot_resource(resource, axes[axis]);
    warn_unless_read(importer, resource, "Curve");
    size_t count;
    const double *at = mote_godot_numbers(mote_godot_value(resource, "_data"), &count);
    mote_hermite curve = {0};
    for (size_t i = 0; i + POINT_SIZE <= MIN(count, 1 << 15); i += POINT_SIZE)
        mote_hermite_add(importer, &curve, (mote_curve_key){at[i], at[i + 1], at[i + 2], at[i + 3]});
    return curve;
}

typedef struct {
    double time;
    const double *color;
} stop;

static int compare_stops(const void *a, const void *b) {
    const stop *first = a, *second = b;
    if (first->time != second->time) return first->time < second->time ? -1 : 1;
    return (first->color > second->color) - (first->color < second->color);
}

mote_gradient mote_godot_gradient(mote_importer *importer, const godot_section *resource) {
    enum { STEPPED = 1, CUBIC };
    static const double ends[] = {0, 1}, black_to_white[] = {0, 0, 0, 1, 1, 1, 1, 1};
    if (godot_is(resource, "GradientTexture1D") || godot_is(resource, "GradientTexture2D"))
        resource = mote_godot_resource(resource, "gradient");
    warn_unless_read(importer, resource, "Gradient");
    mote_gradient gradient = {0};
    if (!godot_is(resource, "Gradient")) return gradient;

    size_t time_count, channel_count;
    const double *times = mote_godot_numbers(mote_godot_value(resource, "offsets"), &time_count);
    const double *colors = mote_godot_numbers(mote_godot_value(resource, "colors"), &channel_count);
    size_t count = MIN(times ? time_count : 2, colors ? channel_count / 4 : 2);
    stop *stops = mote_importer_take(importer, count + 1, sizeof *stops);
    if (!stops) return gradient;
    for (size_t i = 0; i < count; i++)
        stops[i] = (stop){(times ? times : ends)[i], (colors ? colors : black_to_white) + 4 * i};
    qsort(stops, count, sizeof *stops, compare_stops);

    bool jumps = godot_choice(resource, "interpolation_mode", 0) == STEPPED;
    if (godot_choice(resource, "interpolation_mode", 0) == CUBIC || godot_flag(resource, "interpolation_color_space"))
        mote_importer_warn(importer, resource->place, "this Gradient's colours are blended in straight lines, in sRGB");
    for (const stop *at = stops; at < stops + count; at++) {
        mote_gradient_add(importer, &gradient, (mote_color_stop){at->time, {at->color[0], at->color[1], at->color[2]}},
                          jumps);
        (jumps ? mote_hermite_jump_to : mote_hermite_line_to)(importer, &gradient.alpha, at->time, at->color[3]);
    }
    return gradient;
}

mote_track mote_godot_track(const godot_system *system, const char *name, double usual, int axis) {
    mote_importer *importer = system->importer;
    const godot_section *process = system->process;
    const godot_section *curve = mote_godot_resource(process, mote_importer_format(importer, "%s_curve", name));
    return track_of(mote_godot_number(process, mote_importer_format(importer, "%s_min", name), usual),
                    mote_godot_number(process, mote_importer_format(importer, "%s_max", name), usual),
                    mote_godot_curve(importer, curve, axis));
}
