#include "import/gradients.h"

enum { MOST_STOPS = 4094 };

void mote_gradient_add(mote_importer *importer, mote_gradient *gradient, mote_color_stop stop, bool jumps) {
    size_t count = gradient->stops.count;
    if (count > MOST_STOPS) {
        mote_importer_warn(importer, NOWHERE, "a gradient has more stops than the limit of %d; the rest are left out",
                           MOST_STOPS);
        return;
    }
    if (count) {
        mote_color_stop held = gradient->stops.items[count - 1];
        held.time = stop.time = fmax(stop.time, held.time);
        if (jumps) (void)scratch_push(importer, &gradient->stops, held);
    }
    (void)scratch_push(importer, &gradient->stops, stop);
}

mote_gradient mote_plain_gradient(mote_importer *importer, const double rgba[4]) {
    mote_gradient gradient = {0};
    mote_gradient_add(importer, &gradient, (mote_color_stop){0, {rgba[0], rgba[1], rgba[2]}}, false);
    mote_hermite_line_to(importer, &gradient.alpha, 0, rgba[3]);
    return gradient;
}

void mote_gradient_at(mote_gradient gradient, double time, double rgba[4]) {
    const mote_color_stop white = {0, {1, 1, 1}}, *stops = gradient.stops.count ? gradient.stops.items : &white;
    size_t low = 0, high = MAX(gradient.stops.count, 1);
    while (high - low > 1) *(stops[(low + high) / 2].time <= time ? &low : &high) = (low + high) / 2;
    mote_color_stop a = stops[low], b = stops[high < gradient.stops.count ? high : low];
    double share = b.time > a.time ? clamp((time - a.time) / (b.time - a.time), 0, 1) : 0;
    EACH_AXIS(i) rgba[i] = a.color[i] + (b.color[i] - a.color[i]) * share;
    rgba[3] = mote_hermite_at(gradient.alpha, time);
}

double mote_gradient_brightness(mote_gradient gradient) {
    double brightness = 1;
    for (size_t stop = 0; stop < gradient.stops.count; stop++) {
        EACH_AXIS(i) brightness = fmax(brightness, gradient.stops.items[stop].color[i]);
    }
    return brightness;
}

mote_json *mote_color_json(mote_importer *importer, const double color[3], double brightness) {
    unsigned bytes[3];
    EACH_AXIS(i) bytes[i] = (unsigned)round(255 * clamp(color[i] / brightness, 0, 1));
    return mote_json_of(importer, "%s", mote_importer_format(importer, "#%02x%02x%02x", bytes[0], bytes[1], bytes[2]));
}

mote_json *mote_unless_white(mote_json *color) {
    return color && color->text && strcmp(color->text, "#ffffff") == 0 ? NULL : color;
}

mote_json *mote_gradient_json(mote_importer *importer, mote_gradient gradient, double brightness, mote_over over) {
    double start[4];
    mote_gradient_at(gradient, -INFINITY, start);
    mote_json *first = mote_color_json(importer, start, brightness), *keys = mote_json_of(importer, "[]");
    bool changes = false;
    for (size_t i = 0; i < gradient.stops.count; i++) {
        mote_color_stop stop = gradient.stops.items[i];
        mote_json *color = mote_color_json(importer, stop.color, brightness);
        changes |= !mote_json_equal(color, first);
        mote_json_add(importer, keys, "[%g, %v]", over.start + mote_tidy(stop.time, 1) * over.length, color);
    }
    return changes ? mote_json_of(importer, "{over: %s, keys: %v}", over.is_default ? NULL : over.formula, keys)
                   : first;
}
