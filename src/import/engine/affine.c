#include "import/engine/affine.h"

mote_affine mote_affine_turning(int axis, double degrees) {
    double quaternion[4] = {0, 0, 0, cos(degrees * PI / 360)};
    quaternion[axis] = sin(degrees * PI / 360);
    return mote_affine_of_quaternion(quaternion);
}

mote_affine mote_affine_of_quaternion(const double quaternion[4]) {
    mote_affine frame = AFFINE_IDENTITY;
    double norm = dot3(quaternion, quaternion) + quaternion[3] * quaternion[3];
    for (int axis = 0; norm > 1e-12 && axis < 3; axis++) {
        double once[3], twice[3];
        cross3(quaternion, frame.axes[axis], once);
        cross3(quaternion, once, twice);
        EACH_AXIS(i) frame.axes[axis][i] += 2 * (quaternion[3] * once[i] + twice[i]) / norm;
    }
    return frame;
}

void mote_affine_direction(const mote_affine *frame, const double in[3], double out[3]) {
    double x = in[0], y = in[1], z = in[2];
    EACH_AXIS(i) {
        double sum = frame->axes[0][i] * x + frame->axes[1][i] * y + frame->axes[2][i] * z;
        out[i] = clamp(sum, -LARGEST_NUMBER, LARGEST_NUMBER);
    }
}

void mote_affine_point(const mote_affine *frame, const double in[3], double out[3]) {
    mote_affine_direction(frame, in, out);
    EACH_AXIS(i) out[i] += frame->origin[i];
}

mote_affine mote_affine_join(mote_affine outer, mote_affine inner) {
    EACH_AXIS(axis) mote_affine_direction(&outer, inner.axes[axis], inner.axes[axis]);
    mote_affine_point(&outer, inner.origin, inner.origin);
    return inner;
}

double mote_affine_stretch(const mote_affine *frame, int axis) {
    return sqrt(dot3(frame->axes[axis], frame->axes[axis]));
}

double mote_affine_scale(const mote_affine *frame) {
    return (mote_affine_stretch(frame, 0) + mote_affine_stretch(frame, 1) + mote_affine_stretch(frame, 2)) / 3;
}

double mote_affine_handedness(const mote_affine *frame) {
    double z[3];
    cross3(frame->axes[0], frame->axes[1], z);
    return dot3(z, frame->axes[2]) < 0 ? -1 : 1;
}

mote_affine mote_affine_unscaled(mote_affine frame) {
    EACH_AXIS(axis) {
        if (normalize3(frame.axes[axis]) == 0) frame.axes[axis][axis] = 1;
    }
    return frame;
}

void mote_affine_angles(const mote_affine *frame, double degrees[3]) {
    const double *x = frame->axes[0], *y = frame->axes[1], *z = frame->axes[2];
    bool locked = fabs(x[2]) > 1 - 1e-7; /* the first and last turns are then about one line */
    double radians[3] = {locked ? atan2(-z[1], y[1]) : atan2(y[2], z[2]), asin(clamp(-x[2], -1, 1)),
                         locked ? 0 : atan2(x[1], x[0])};
    /* Half turns about both x and z are more plainly one about y. */
    if (fabs(radians[0]) > PI / 2 + 1e-6 && fabs(radians[2]) > PI / 2 + 1e-6) {
        EACH_AXIS(i) radians[i] = i == 1 ? PI - radians[i] : radians[i] - copysign(PI, radians[i]);
    }
    EACH_AXIS(i) degrees[i] = round(radians[i] * 18000 / PI) / 100;
}

static double without_dust(double value, const double vector[3]) {
    return fabs(value) < 1e-5 * sqrt(dot3(vector, vector)) + 1e-7 ? 0 : value;
}

mote_json *mote_vector_json(mote_importer *importer, const double vector[3]) {
    double clean[3];
    EACH_AXIS(i) clean[i] = without_dust(vector[i], vector);
    return mote_json_numbers(importer, clean, 3);
}

mote_json *mote_vector_unless_zero(mote_importer *importer, const double vector[3]) {
    return dot3(vector, vector) < 1e-12 ? NULL : mote_vector_json(importer, vector);
}

static const char *add_term(mote_importer *importer, const char *sum, double factor, const char *operand) {
    if (factor == 0) return sum;
    mote_decimal size = mote_number_text(fabs(factor));
    bool bare = *operand && strcmp(size.text, "1") == 0;
    const char *sign = *sum ? (factor < 0 ? " - " : " + ") : factor < 0 ? "-" : "";
    return mote_importer_format(importer, "%s%s%s%s%s", sum, sign, bare ? "" : size.text,
                                bare || !*operand ? "" : " * ", operand);
}

mote_json *mote_affine_formula(mote_importer *importer, const mote_affine *frame, const char *name) {
    const char *sums[3] = {"", "", ""};
    double scale = frame->axes[0][0], rest = dot3(frame->origin, frame->origin);
    EACH_AXIS(axis)
        EACH_AXIS(i) rest += pow(frame->axes[axis][i] - (i == axis ? scale : 0), 2);
    if (scale != 0 && rest < 1e-10 * scale * scale)
        return mote_formula_of(importer, "%s", add_term(importer, "", scale, name));
    EACH_AXIS(i) {
        EACH_AXIS(axis) {
            sums[i] = add_term(importer, sums[i], without_dust(frame->axes[axis][i], frame->axes[axis]),
                               mote_importer_format(importer, "%s.%c", name, "xyz"[axis]));
        }
        sums[i] = add_term(importer, sums[i], without_dust(frame->origin[i], frame->origin), "");
        if (!*sums[i]) sums[i] = "0";
    }
    return mote_formula_of(importer, "[%s, %s, %s]", sums[0], sums[1], sums[2]);
}
