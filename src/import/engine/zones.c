#include "import/engine/zones.h"

#include "import/ranges.h"

static bool is_flat(const mote_birth_shape *shape) {
    return shape->kind == BIRTH_RING && shape->size[2] == 0;
}

static bool has_arc(const mote_birth_shape *shape) {
    return shape->kind == BIRTH_RING && shape->arc > 0 && shape->arc < 360;
}

static bool lies_along_an_axis(const double vector[3]) {
    double sum = fabs(vector[0]) + fabs(vector[1]) + fabs(vector[2]);
    return sum <= 1.0001 * sqrt(dot3(vector, vector));
}

static bool is_round(const mote_affine *frame, int axes) {
    double scale = mote_affine_stretch(frame, 0), slack = 1e-3 * scale;
    for (int axis = 1; axis < axes; axis++) {
        if (fabs(mote_affine_stretch(frame, axis) - scale) > slack) return false;
        if (fabs(dot3(frame->axes[axis], frame->axes[axis - 1])) > slack * scale) return false;
    }
    return true;
}

static bool keeps_shape(const mote_birth_shape *shape, const mote_affine *frame) {
    switch (shape->kind) {
    case BIRTH_POINT:
    case BIRTH_LINE: return true;
    case BIRTH_BOX:
        return lies_along_an_axis(frame->axes[0]) && lies_along_an_axis(frame->axes[1]) &&
               lies_along_an_axis(frame->axes[2]);
    case BIRTH_MESH:
        EACH_AXIS(i) {
            if (frame->axes[i][i] < (1 - 1e-8) * mote_affine_stretch(frame, i)) return false;
        }
        return true;
    default: return !has_arc(shape) && is_round(frame, is_flat(shape) ? 2 : 3);
    }
}

static mote_json *ring_zone(mote_importer *importer, const mote_birth_shape *shape, double scale) {
    double radius = fabs(shape->radius) * scale, inner = clamp(shape->inner * scale, 0, radius);
    if (!is_flat(shape)) {
        bool hollow = inner > 0;
        return mote_json_of(importer, "{type: 'cylinder', radius: %v, height: %g, shell: %b}",
                            mote_json_interval(importer, hollow ? inner : radius, radius), fabs(shape->size[2]) * scale,
                            hollow);
    }
    if (!has_arc(shape) && shape->even_radius)
        return mote_json_of(importer, "{type: 'circle', radius: %v, shell: true}",
                            mote_json_interval(importer, inner, radius));
    if (!has_arc(shape) && (inner == 0 || inner == radius))
        return mote_json_of(importer, "{type: 'circle', radius: %g, shell: %b}", radius, inner > 0);
    return mote_json_of(importer, "{type: 'ring', inner_radius: %g, outer_radius: %g, arc: %v}", inner, radius,
                        has_arc(shape) ? mote_json_of(importer, "[0, %g]", shape->arc) : NULL);
}

static mote_json *ball_zone(mote_importer *importer, const mote_birth_shape *shape, double scale) {
    double radius = fabs(shape->radius) * scale, inner = shape->shell ? radius : clamp(shape->inner * scale, 0, radius);
    bool solid = inner == 0 && !shape->even_radius;
    return mote_json_of(importer, "{type: %s, radius: %v, shell: %b}",
                        shape->kind == BIRTH_SPHERE ? "sphere" : "hemisphere",
                        mote_json_interval(importer, solid ? radius : inner, radius), !solid);
}

static mote_json *zone_of(mote_importer *importer, const mote_birth_shape *shape, const mote_affine *frame) {
    double scale = mote_affine_stretch(frame, 0), vector[3], opposite[3];
    switch (shape->kind) {
    case BIRTH_POINT: return mote_json_of(importer, "{type: 'point'}");
    case BIRTH_BOX:
        mote_affine_direction(frame, shape->size, vector);
        EACH_AXIS(i) vector[i] = fabs(vector[i]);
        return mote_json_of(importer, "{type: 'box', size: %v, shell: %b}", mote_vector_json(importer, vector),
                            shape->shell);
    case BIRTH_LINE:
        EACH_AXIS(i) opposite[i] = -(vector[i] = frame->axes[0][i] * shape->radius);
        return mote_json_of(importer, "{type: 'line', start: %v, end: %v}", mote_vector_json(importer, opposite),
                            mote_vector_json(importer, vector));
    case BIRTH_RING: return ring_zone(importer, shape, scale);
    case BIRTH_TORUS:
        return mote_json_of(importer, "{type: 'torus', radius: %g, thickness: %g, shell: %b}",
                            fabs(shape->radius) * scale, fabs(shape->inner) * scale, shape->shell);
    case BIRTH_MESH:
        EACH_AXIS(i) vector[i] = frame->axes[i][i];
        return mote_json_of(importer, "{type: 'mesh', mesh: %v, scale: %v, speed: %v}", shape->mesh,
                            vector[0] == 1 && vector[1] == 1 && vector[2] == 1 ? NULL
                                                                               : mote_vector_json(importer, vector),
                            shape->speed);
    default: return ball_zone(importer, shape, scale);
    }
}

void mote_add_birth_shape(mote_emitter_draft *emitter, const mote_birth_shape *shape, const mote_affine *frame) {
    mote_importer *importer = emitter->importer;
    bool plain = keeps_shape(shape, frame);
    mote_affine placed = plain ? *frame : AFFINE_IDENTITY, unit = mote_affine_unscaled(placed);
    mote_json *zone = zone_of(importer, shape, &placed), *center = mote_vector_unless_zero(importer, placed.origin);
    if (shape->kind == BIRTH_POINT && !center) return;

    bool has_axis = shape->kind == BIRTH_HEMISPHERE || shape->kind == BIRTH_RING || shape->kind == BIRTH_TORUS;
    if (has_axis && unit.axes[2][1] < 1 - 1e-9)
        mote_json_add(importer, zone, "axis: %v", mote_vector_json(importer, unit.axes[2]));
    bool has_order = shape->kind == BIRTH_LINE || is_flat(shape);
    mote_json_add(importer, emitter->init, "{type: 'position', along: %v, zone: {...%v, center: %v}}",
                  has_order ? shape->along : NULL, zone, center);
    if (plain) return;
    mote_add_code(importer, emitter->init,
                  mote_formula_of(importer, "position = %v;", mote_affine_formula(importer, frame, "position")));
    if (!shape->speed) return;
    mote_affine turn = mote_affine_unscaled(*frame);
    EACH_AXIS(i) turn.origin[i] = 0;
    mote_add_code(importer, emitter->init,
                  mote_formula_of(importer, "velocity = %v;", mote_affine_formula(importer, &turn, "velocity")));
}
