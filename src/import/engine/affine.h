/* Where a node of a scene lies. An effect's emitters have no transforms, so these are worked into their values. */
#ifndef MOTE_IMPORT_AFFINE_H
#define MOTE_IMPORT_AFFINE_H

#include "import/json.h"

/* Where x, y and z point, and where the origin is. It may mirror, which is how other handedness becomes Mote's. */
typedef struct {
    double axes[3][3], origin[3];
} mote_affine;

static inline mote_affine affine_scaling(double x, double y, double z) {
    return (mote_affine){{{x, 0, 0}, {0, y, 0}, {0, 0, z}}};
}

#define AFFINE_IDENTITY affine_scaling(1, 1, 1)

/* About x, y or z, in degrees; and by a quaternion's x, y, z and w. */
mote_affine mote_affine_turning(int axis, double degrees);
mote_affine mote_affine_of_quaternion(const double quaternion[4]);

/* `inner`, and then `outer`. */
mote_affine mote_affine_join(mote_affine outer, mote_affine inner);

/* `out` may be `in`. */
void mote_affine_direction(const mote_affine *frame, const double in[3], double out[3]);
void mote_affine_point(const mote_affine *frame, const double in[3], double out[3]);

/* The length of one axis; and the mean of all three. */
double mote_affine_stretch(const mote_affine *frame, int axis);
double mote_affine_scale(const mote_affine *frame);

/* -1 if it mirrors, which reverses every turn; else 1. */
double mote_affine_handedness(const mote_affine *frame);

/* The same with axes of length 1. */
mote_affine mote_affine_unscaled(mote_affine frame);

/* The `rotation` that turns a particle as an unscaled frame does. */
void mote_affine_angles(const mote_affine *frame, double degrees[3]);

/* A vector without the dust that turning leaves in it. The second is absent if that is zero. */
mote_json *mote_vector_json(mote_importer *importer, const double vector[3]);
mote_json *mote_vector_unless_zero(mote_importer *importer, const double vector[3]);

/* The formula for where the frame takes the point called `name`. */
mote_json *mote_affine_formula(mote_importer *importer, const mote_affine *frame, const char *name);

#endif
