#include "import/engine/motion.h"

/* Which of Mote's axes a vector lies along; -1 if none. */
static int axis_of(const double vector[3]) {
    EACH_AXIS(i) {
        if (vector[i] * vector[i] >= (1 - 1e-8) * dot3(vector, vector)) return i;
    }
    return -1;
}

void mote_add_vector(mote_importer *importer, mote_json *modules, const char *type, const mote_track tracks[3],
                     const mote_affine *frame, const char *space) {
    mote_json *zero = mote_json_of(importer, "0"), *components[3] = {zero, zero, zero};
    EACH_AXIS(axis) {
        if (mote_track_is(tracks[axis], 0)) continue;
        int along = axis_of(frame->axes[axis]);
        if (along >= 0 && components[along] == zero) {
            components[along] =
                mote_track_json(importer, track_scaled(tracks[axis], frame->axes[axis][along]), OVER_LIFE);
        } else {
            mote_json_add(importer, modules, "{type: %s, space: %s, value: %v}", type, space,
                          mote_track_along(importer, tracks[axis], OVER_LIFE, frame->axes[axis], 3));
        }
    }
    if (components[0] == zero && components[1] == zero && components[2] == zero) return;
    mote_json_add(importer, modules, "{type: %s, space: %s, value: [%v, %v, %v]}", type, space, components[0],
                  components[1], components[2]);
}

void mote_add_radial_drift(mote_emitter_draft *emitter, mote_track speed, const double center[3]) {
    mote_importer *importer = emitter->importer;
    if (mote_track_is(speed, 0)) return;
    mote_json_add(importer, emitter->update, "{type: 'drift', center: %v, outward: %v}",
                  mote_vector_unless_zero(importer, center), mote_track_json(importer, speed, OVER_LIFE));
}

void mote_add_orbit(mote_emitter_draft *emitter, mote_track speed, const mote_affine *frame, int axis) {
    mote_importer *importer = emitter->importer;
    if (mote_track_is(speed, 0)) return;
    mote_affine unit = mote_affine_unscaled(*frame);
    mote_json_add(importer, emitter->update, "{type: 'orbit', axis: %v, center: %v, speed: %v}",
                  mote_vector_json(importer, unit.axes[axis]), mote_vector_unless_zero(importer, frame->origin),
                  mote_track_json(importer, track_scaled(speed, mote_affine_handedness(frame)), OVER_LIFE));
}

void mote_add_speed_factor(mote_emitter_draft *emitter, mote_track factor) {
    if (mote_track_is(factor, 1)) return;
    mote_add_code(emitter->importer, emitter->update,
                  mote_formula_of(emitter->importer, "position += velocity * (%v - 1) * dt;",
                                  mote_track_operand(emitter, "speed_factor", factor, OVER_LIFE)));
}

void mote_add_speed_limit(mote_emitter_draft *emitter, mote_track limit, double rate) {
    mote_importer *importer = emitter->importer;
    if (rate <= 0) return;
    limit = mote_track_clamped(importer, limit, 0, INFINITY);
    if (isinf(rate)) {
        mote_add_update(emitter, "limit_speed", mote_track_json(importer, limit, OVER_LIFE));
    } else if (mote_track_is(limit, 0)) {
        mote_add_update(emitter, "drag", mote_json_of(importer, "%g", mote_tidy(rate, rate)));
    } else {
        mote_add_code(
            importer, emitter->update,
            mote_formula_of(importer, "velocity -= normalize(velocity) * max(speed - %v, 0) * (1 - exp(-%g * dt));",
                            mote_track_operand(emitter, "speed_limit", limit, OVER_LIFE), mote_tidy(rate, rate)));
    }
}

/* No component depends on its own axis, so the flow has no divergence. The offsets keep the three unlike. */
mote_json *mote_flow_formula(mote_importer *importer, const char *point, const mote_json *moment) {
    return mote_formula_of(
        importer, "[noise([%s.y, %s.z, %v] + 0.3), noise([%s.z, %s.x, %v] + 7.5), noise([%s.x, %s.y, %v] + 13.7)]",
        point, point, moment, point, point, moment, point, point, moment);
}
