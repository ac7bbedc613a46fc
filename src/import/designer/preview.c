/* Frames an effect by flying a few particles roughly. The core's own framing would give a camera with perspective. */
#include "base/hash.h"
#include "import/designer/designer.h"

#include <math.h>
#include <stdlib.h>

enum { SAMPLES = 256, STRAYS = 4, STEPS = 24, SCREEN_HEIGHT = 960, SIZES_IN_HEIGHT = 60 };

static double sample(mote_varied value, uint32_t *seed) {
    return value.base + value.variance * (2 * hash_fraction(hash_mix(++*seed)) - 1);
}

static double sample_between(const mote_designer *designer, const mote_varied ends[2], double progress,
                             uint32_t *seed) {
    double start = sample(ends[START], seed);
    return keeps_start(designer, ends) ? start : start + (sample(ends[FINISH], seed) - start) * progress;
}

static void fly(const mote_designer *designer, double progress, uint32_t *seed, double position[2]) {
    double age = progress * fabs(sample(designer->life, seed)), angle = sample(designer->angle, seed) * PI / 180;
    if (is_radius_mode(designer)) {
        angle += age * sample(designer->turn_rate, seed) * PI / 180;
        double radius = sample_between(designer, designer->radius, progress, seed);
        position[0] = -radius * cos(angle);
        position[1] = -radius * sin(angle);
        return;
    }
    double speed = sample(designer->speed, seed), radial = sample(designer->radial, seed);
    double tangential = sample(designer->tangential, seed), dt = age / STEPS;
    double velocity[2] = {speed * cos(angle), speed * sin(angle)};
    for (int axis = 0; axis < 2; axis++) position[axis] = sample((mote_varied){0, designer->box[axis]}, seed);
    for (int step = 0; step < STEPS; step++) {
        double distance = hypot(position[0], position[1]) + 1e-6, x = position[0] / distance,
               y = position[1] / distance;
        velocity[0] += (designer->gravity[0] + radial * x - tangential * y) * dt;
        velocity[1] += (designer->gravity[1] + radial * y + tangential * x) * dt;
        for (int axis = 0; axis < 2; axis++) position[axis] += velocity[axis] * dt;
    }
}

static int compare(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static bool is_dark(const mote_designer *designer) {
    double brightest = 0;
    for (int i = 0; i < 3; i++) {
        mote_varied channel = designer->color[START][i];
        brightest = fmax(brightest, channel.base + fabs(channel.variance) / 2);
    }
    return brightest < 0.2 && designer->blend_destination == 771;
}

mote_json *mote_designer_preview(const mote_designer *designer) {
    double low[2][SAMPLES], high[2][SAMPLES], center[2], extent[2], largest = 0;
    uint32_t seed = 0;
    for (int i = 0; i < SAMPLES; i++) {
        double progress = (i + 0.5) / SAMPLES, position[2];
        fly(designer, progress, &seed, position);
        double size = fmax(sample_between(designer, designer->size, progress, &seed), 0);
        largest = fmax(largest, size);
        for (int axis = 0; axis < 2; axis++) {
            low[axis][i] = position[axis] - size / 2;
            high[axis][i] = position[axis] + size / 2;
        }
    }
    for (int axis = 0; axis < 2; axis++) {
        qsort(low[axis], SAMPLES, sizeof(double), compare);
        qsort(high[axis], SAMPLES, sizeof(double), compare);
        center[axis] = (low[axis][STRAYS] + high[axis][SAMPLES - 1 - STRAYS]) / 2;
        extent[axis] = high[axis][SAMPLES - 1 - STRAYS] - low[axis][STRAYS];
    }
    /* Wide enough in a picture of 4 by 3, with a margin, and in round numbers. */
    double height = clamp(1.15 * fmax(extent[1], extent[0] * 3 / 4), 10, LARGEST_NUMBER);
    /* Rather than shrink small particles to nothing, show the thick of them. */
    double tallest = fmax(SCREEN_HEIGHT, SIZES_IN_HEIGHT * largest);
    if (height > tallest) {
        height = tallest;
        for (int axis = 0; axis < 2; axis++) center[axis] = (low[axis][SAMPLES / 2] + high[axis][SAMPLES / 2]) / 2;
    }
    for (int axis = 0; axis < 2; axis++) center[axis] = clamp(center[axis], -LARGEST_NUMBER, LARGEST_NUMBER);
    double grain = pow(10, floor(log10(height)) - 1);
    double x = round(center[0] / grain) * grain, y = round(center[1] / grain) * grain;
    height = ceil(height / grain) * grain;
    return mote_json_of(designer->importer,
                        "{camera: {position: [%g, %g, %g], target: [%g, %g, 0], height: %g}, background: %s}", x, y,
                        height, x, y, height, is_dark(designer) ? "#8090a0" : NULL);
}
