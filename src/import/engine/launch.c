#include "import/engine/launch.h"

void mote_launch_along(engine_system *system, const mote_affine *frame, int axis, mote_track speed) {
    if (mote_track_is(speed, 0)) return;
    mote_affine unit = mote_affine_unscaled(*frame);
    EACH_AXIS(i) unit.axes[axis][i] = round(unit.axes[axis][i] * 1e4) / 1e4;
    mote_add_init(&system->emitter, "velocity",
                  mote_track_along(system->importer, speed, over_cycle(system, speed), unit.axes[axis], 3));
}

void mote_launch_from(engine_system *system, const mote_affine *frame, double z, mote_track speed) {
    if (mote_track_is(speed, 0)) return;
    double center[3] = {0, 0, z};
    mote_affine_point(frame, center, center);
    mote_json_add(system->importer, system->emitter.init, "{type: 'radial_velocity', center: %v, speed: %v}",
                  mote_vector_unless_zero(system->importer, center), start_value(system, speed));
}

void mote_launch_from_ring(engine_system *system, const mote_affine *frame, double radius, mote_track speed) {
    mote_importer *importer = system->importer;
    if (mote_track_is(speed, 0)) return;
    mote_affine unit = mote_affine_unscaled(*frame);
    mote_json *center = mote_vector_unless_zero(importer, frame->origin),
              *axis = mote_vector_json(importer, unit.axes[2]);
    mote_add_code(
        importer, system->emitter.init,
        mote_formula_of(importer,
                        "let p = position%s%v; velocity += normalize(p - normalize(p - %v * dot(p, %v)) * %g) * %v;",
                        center ? " - " : "", center, axis, axis, radius * mote_affine_stretch(frame, 0),
                        mote_track_operand(&system->emitter, "launch_speed", speed, over_cycle(system, speed))));
}

void mote_launch_anywhere(engine_system *system, const mote_json *speed) {
    mote_json_add(system->importer, system->emitter.init,
                  "{type: 'cone_velocity', value: [0, 1, 0], angle: 180, even: true, speed: %v}", speed);
}

double mote_telling_radius(const mote_affine *frame, double radius) {
    double least = fmax(1e-3 * sqrt(dot3(frame->origin, frame->origin)), 1e-4);
    return fmax(fabs(radius), mote_tidy(least / fmax(mote_affine_scale(frame), 1e-6), 100 * least));
}

mote_json *mote_along_arc(mote_importer *importer, int mode, double pace, double step) {
    enum { LOOP = 1, TO_AND_FRO, BURST };
    mote_json *along = mode == LOOP         ? mote_formula_of(importer, "fract(time * %g)", pace)
                       : mode == TO_AND_FRO ? mote_formula_of(importer, "1 - abs(2 * fract(time * %g) - 1)", pace / 2)
                       : mode == BURST      ? mote_formula_of(importer, "index / count")
                       : step > 0           ? mote_formula_of(importer, "random(0)")
                                            : NULL;
    return step > 0 ? mote_formula_of(importer, "floor(%v / %g) * %g", along, fmin(step, 1), fmin(step, 1)) : along;
}
