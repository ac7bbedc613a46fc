#include "orbit.h"

#include <math.h>

#define PI 3.14159265358979323846

/* Radians that the camera keeps from its poles, where `up` would lose its meaning. */
#define POLE_MARGIN 0.02

typedef struct {
    double x, y, z;
} vector;

static vector scaled(vector a, double factor) {
    return (vector){a.x * factor, a.y * factor, a.z * factor};
}

static vector combine(vector a, double of_a, vector b, double of_b) {
    return (vector){a.x * of_a + b.x * of_b, a.y * of_a + b.y * of_b, a.z * of_a + b.z * of_b};
}

static double dot(vector a, vector b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static vector cross(vector a, vector b) {
    return (vector){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static vector unit_or(vector a, vector otherwise) {
    return dot(a, a) > 1e-24 ? scaled(a, 1 / sqrt(dot(a, a))) : otherwise;
}

static void offset(double out[3], const double from[3], vector by) {
    out[0] = from[0] + by.x;
    out[1] = from[1] + by.y;
    out[2] = from[2] + by.z;
}

/* From the target to the camera. */
static vector arm_of(const mote_camera *camera) {
    const double *from = camera->target, *to = camera->position;
    return (vector){to[0] - from[0], to[1] - from[1], to[2] - from[2]};
}

typedef struct {
    vector pole, back, right; /* unit vectors */
} bearings;

static bearings bearings_of(const mote_camera *camera) {
    vector pole = unit_or((vector){camera->up[0], camera->up[1], camera->up[2]}, (vector){0, 1, 0});
    vector back = unit_or(arm_of(camera), (vector){0, 0, 1});
    return (bearings){pole, back, unit_or(cross(pole, back), (vector){1, 0, 0})};
}

double orbit_distance(const mote_camera *camera) {
    return sqrt(dot(arm_of(camera), arm_of(camera)));
}

double orbit_height(const mote_camera *camera) {
    if (camera->height > 0) return camera->height;
    return 2 * orbit_distance(camera) * tan((camera->fov > 0 ? camera->fov : 45) * PI / 360);
}

void orbit_turn(mote_camera *camera, double right, double down) {
    bearings now = bearings_of(camera);
    double from_pole = acos(fmax(-1, fmin(dot(now.pole, now.back), 1))) - down * PI;
    from_pole = fmax(POLE_MARGIN, fmin(from_pole, PI - POLE_MARGIN));
    vector level = combine(cross(now.right, now.pole), cos(right * PI), now.right, -sin(right * PI));
    vector back = combine(now.pole, cos(from_pole), level, sin(from_pole));
    offset(camera->position, camera->target, scaled(back, orbit_distance(camera)));
}

void orbit_pan(mote_camera *camera, double right, double down) {
    bearings now = bearings_of(camera);
    double height = orbit_height(camera);
    vector move = combine(now.right, -right * height, cross(now.back, now.right), down * height);
    offset(camera->position, camera->position, move);
    offset(camera->target, camera->target, move);
}

void orbit_zoom(mote_camera *camera, double factor) {
    double height = orbit_height(camera) * factor;
    if (factor < 1 ? height < 0.02 : height > 1e7) return;
    if (camera->height > 0) {
        camera->height = (float)height;
    } else {
        offset(camera->position, camera->target, scaled(arm_of(camera), factor));
    }
}
