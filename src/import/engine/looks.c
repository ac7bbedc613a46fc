#include "import/engine/looks.h"

#include "import/ranges.h"

static mote_json *sides_json(mote_importer *importer, mote_tracks tracks, const double scale[3], mote_over over,
                             int sides) {
    mote_json *values[3];
    EACH_AXIS(i) {
        mote_track track = track_scaled(tracks.axes[tracks.count == 3 ? i : 0], scale[i]);
        if (mote_track_at(track, 0.5) < 0) track = track_scaled(track, -1); /* a size below 0 only mirrors */
        track = mote_track_clamped(importer, track, 0, INFINITY);
        values[i] = mote_track_json(importer, track, over);
    }
    bool is_deep = sides == 3 && !mote_json_equal(values[0], values[2]);
    bool is_even = !is_deep && mote_json_equal(values[0], values[1]);
    if (is_even && (tracks.count != 3 || mote_track_is_shared(tracks.axes[0]))) return values[0];
    if (tracks.count == 3)
        return mote_json_of(importer, "[%v, %v, %v]", values[0], values[1], sides == 3 ? values[2] : NULL);
    return mote_track_along(importer, mote_track_clamped(importer, tracks.axes[0], 0, INFINITY), over, scale, sides);
}

void mote_add_size(engine_system *system, mote_tracks size, const double scale[3], int sides) {
    for (int i = 0; i < size.count; i++) over_cycle(system, size.axes[i]);
    mote_json *value = sides_json(system->importer, size, scale, system->cycle, sides);
    if (!mote_json_equal(value, mote_json_of(system->importer, "1"))) mote_add_init(&system->emitter, "size", value);
}

void mote_add_scale(engine_system *system, mote_tracks factor, mote_over over, int sides) {
    mote_json *value = sides_json(system->importer, factor, (double[]){1, 1, 1}, over, sides);
    if (!mote_json_equal(value, mote_json_of(system->importer, "1"))) mote_add_update(&system->emitter, "scale", value);
}

static bool is_plain(mote_gradient gradient) {
    return gradient.stops.count == 1 && gradient.alpha.count == 1;
}

static mote_json *with_alpha(mote_importer *importer, mote_gradient plain, double brightness) {
    mote_json *color = mote_color_json(importer, plain.stops.items->color, brightness);
    unsigned alpha = (unsigned)round(255 * clamp(plain.alpha.items->value, 0, 1));
    return color ? mote_json_of(importer, "%s", mote_importer_format(importer, "%s%02x", color->text, alpha)) : NULL;
}

mote_coloring mote_coloring_of(mote_importer *importer, mote_palette palette, mote_over over) {
    const mote_gradient *ends = palette.ends;
    if (palette.is_picked) over = (mote_over){"random(1)", 0, 1};
    double brightness = fmax(mote_gradient_brightness(ends[0]), mote_gradient_brightness(ends[1]));
    mote_json *first = mote_gradient_json(importer, ends[0], brightness, over);
    mote_json *color = mote_json_between(importer, first, mote_gradient_json(importer, ends[1], brightness, over));
    mote_track alpha = mote_track_clamped(importer, (mote_track){{{1, ends[0].alpha}, {1, ends[1].alpha}}}, 0, 1);

    /* Only colours that carry their alphas share one draw with them. */
    if (color != first && is_plain(ends[0]) && is_plain(ends[1]) && !mote_track_is_shared(alpha)) {
        color = mote_json_between(importer, with_alpha(importer, ends[0], brightness),
                                  with_alpha(importer, ends[1], brightness));
        return (mote_coloring){color, NULL, brightness};
    }
    for (int i = 0; i < 2 && mote_track_is_steady(alpha); i++) {
        alpha.ends[i].factor = round(1000 * alpha.ends[i].factor * mote_hermite_at(alpha.ends[i].curve, 0)) / 1000;
        alpha.ends[i].curve = (mote_hermite){0};
    }
    return (mote_coloring){mote_unless_white(color), mote_track_unless(importer, alpha, over, 1), brightness};
}

double mote_add_start_color(engine_system *system, mote_palette palette) {
    system->uses_cycle |= !palette.is_picked && (palette.ends[0].stops.count > 1 || palette.ends[1].stops.count > 1);
    mote_coloring coloring = mote_coloring_of(system->importer, palette, system->cycle);
    mote_add_init(&system->emitter, "color", coloring.color);
    mote_add_init(&system->emitter, "opacity", coloring.opacity);
    return coloring.brightness;
}

double mote_add_tint(engine_system *system, mote_palette palette, mote_over over) {
    mote_coloring coloring = mote_coloring_of(system->importer, palette, over);
    mote_add_update(&system->emitter, "tint", coloring.color);
    mote_add_update(&system->emitter, "fade", coloring.opacity);
    return coloring.brightness;
}

void mote_add_spin(engine_system *system, mote_track rate, mote_over over, const char *name) {
    mote_importer *importer = system->importer;
    if (mote_track_is_steady(rate) && over.is_default) {
        mote_add_init(&system->emitter, "spin", mote_track_unless(importer, rate, over, 0));
    } else if (!mote_track_is(rate, 0)) {
        mote_add_code(
            importer, system->emitter.update,
            mote_formula_of(importer, "angle += %v * dt;", mote_track_operand(&system->emitter, name, rate, over)));
    }
}

/* Which of Mote's angles turns most nearly about a line, of those that are not taken. Sets `sign` to its sense. */
static int nearest_angle(const double angles[3], const double line[3], const bool taken[3], double *sign) {
    mote_affine last = mote_affine_turning(2, angles[2]),
                middle = mote_affine_join(last, mote_affine_turning(1, angles[1]));
    const double *lines[3] = {middle.axes[0], last.axes[1], last.axes[2]};
    int best = 0;
    double most = -1;
    EACH_AXIS(i) {
        double likeness = dot3(lines[i], line);
        if (taken[i] || fabs(likeness) <= most) continue;
        best = i;
        most = fabs(likeness);
        *sign = likeness < 0 ? -1 : 1;
    }
    return best;
}

static double half_range(mote_track track) {
    return mote_track_is_steady(track)
               ? fabs(track.ends[1].factor * mote_hermite_at(track.ends[1].curve, 0) - mote_track_at(track, 0))
               : 0;
}

void mote_add_turning(engine_system *system, const mote_turning *turning) {
    static const char *const names[] = {"turn_x", "turn_y", "turn_z"};
    mote_importer *importer = system->importer;
    mote_affine turn = mote_affine_unscaled(turning->frame);
    double lines[3][3], angles[3], handedness = mote_affine_handedness(&turn);
    EACH_AXIS(i) {
        int axis = turning->order[i] - 'X';
        memcpy(lines[axis], turn.axes[axis], sizeof lines[axis]);
        /* A whole random turn has no middle worth keeping. */
        double middle = half_range(turning->start[axis]) < 179 ? mote_track_at(turning->start[axis], 0) : 0;
        turn = mote_affine_join(turn, mote_affine_turning(axis, middle));
    }
    turn = mote_affine_join(turn, turning->model);
    if (mote_affine_handedness(&turn) < 0) turn = mote_affine_join(turn, affine_scaling(1, 1, -1));
    mote_affine_angles(&turn, angles);

    mote_json *zero = mote_json_of(importer, "0"), *start[3], *rate[3] = {zero, zero, zero};
    bool taken[3] = {false}, is_turned = dot3(angles, angles) > 0, tumbles = false;
    EACH_AXIS(i) start[i] = mote_json_of(importer, "%g", angles[i]);
    EACH_AXIS(axis) {
        double reach = round(100 * half_range(turning->start[axis])) / 100, sign = 1;
        if (reach == 0 && mote_track_is(turning->rate[axis], 0)) continue;
        int i = nearest_angle(angles, lines[axis], taken, &sign);
        mote_track track = track_scaled(turning->rate[axis], sign * handedness);
        taken[i] = true;
        is_turned |= reach > 0;
        start[i] = mote_json_interval(importer, angles[i] - reach, angles[i] + reach);
        if (mote_track_is_steady(track)) {
            rate[i] = mote_track_json(importer, track, OVER_LIFE);
            tumbles |= !mote_track_is(track, 0);
        } else {
            mote_add_code(importer, system->emitter.update,
                          mote_formula_of(importer, "rotation.%s += %v * dt;", names[i] + strlen("turn_"),
                                          mote_track_operand(&system->emitter, names[i], track, OVER_LIFE)));
        }
    }
    if (is_turned)
        mote_add_init(&system->emitter, "rotation",
                      mote_json_of(importer, "[%v, %v, %v]", start[0], start[1], start[2]));
    if (tumbles)
        mote_add_init(&system->emitter, "tumble", mote_json_of(importer, "[%v, %v, %v]", rate[0], rate[1], rate[2]));
}

void mote_add_aim(engine_system *system, double sign) {
    mote_add_code(
        system->importer, system->emitter.init,
        mote_formula_of(system->importer,
                        "let aim = %snormalize(velocity); rotation = degrees([-asin(aim.y), atan2(aim.x, aim.z), 0]);",
                        sign < 0 ? "-" : ""));
}
