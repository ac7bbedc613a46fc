#include "scene.h"

#include "base/hash.h"

#include <stdio.h>

test_scene scene;
static double *sample_memory;

const char *text(const char *format, ...) {
    static char buffers[8][8192];
    static int next;
    char *buffer = buffers[next++ % LENGTH(buffers)];
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(buffer, sizeof buffers[0], format, arguments);
    va_end(arguments);
    assert_true(length < (int)sizeof buffers[0]);
    return buffer;
}

mote_effect *must_compile(const char *effect) {
    mote_error error;
    mote_effect *made = mote_effect_parse(effect, &scene.effect_options, &error);
    if (!made) fail_with("%s\nin: %.3000s", error.message, effect);
    return made;
}

static void end_scene(void) {
    mote_world_destroy(scene.world);
    mote_effect_release(scene.effect);
    scene.world = NULL;
    scene.effect = NULL;
}

void play(const char *effect) {
    end_scene();
    scene.effect = must_compile(effect);
    scene.world = mote_world_create(&scene.world_options, NULL);
    scene.id = mote_play(scene.world, scene.effect, &scene.play_options);
    if (!scene.id) fail_with("%s", mote_world_error(scene.world)->message);
}

void play_emitter(const char *keys) {
    play(text("{mote: 1, emitters: [{%s}]}", keys));
}

void run(double seconds, double fps) {
    for (int step = 0; step / fps < seconds - 1e-9; step++) {
        assert_int_equal(mote_world_step(scene.world, fmin((step + 1) / fps, seconds) - step / fps), MOTE_OK);
    }
}

int look(const char *emitter) {
    enum { NUMBERS = sizeof(particle) / sizeof(float) };
    if (!emitter) emitter = mote_effect_emitter(scene.effect, mote_effect_describe(scene.effect)->emitter_count - 1);
    size_t count = (size_t)mote_count_particles(scene.world, scene.id, emitter);
    free(scene.particles);
    scene.particles = calloc(count + 1, sizeof(particle));
    float *numbers = calloc((count + 1) * NUMBERS, sizeof(float)), *a[NUMBERS];
    if (!numbers || !scene.particles) abort();
    for (size_t k = 0; k < NUMBERS; k++) a[k] = numbers + k * count;
    mote_particles arrays = {(int)count,
                             (uint32_t *)a[26],
                             a[0],
                             a[1],
                             {a[2], a[3], a[4]},
                             {a[5], a[6], a[7]},
                             {a[8], a[9], a[10]},
                             {a[11], a[12], a[13]},
                             a[14],
                             a[15],
                             a[16],
                             {a[17], a[18], a[19]},
                             {a[20], a[21], a[22]},
                             a[23],
                             a[24],
                             a[25]};
    mote_read_drawn(scene.world, scene.id, emitter, &arrays);
    assert_int_equal(arrays.count, count);
    for (size_t i = 0; i < count; i++) {
        for (size_t k = 0; k < NUMBERS; k++)
            memcpy((char *)&scene.particles[i] + k * sizeof(float), a[k] + i, sizeof(float));
    }
    free(numbers);
    return scene.count = (int)count;
}

int finish(void **state) {
    (void)state;
    end_scene();
    free(scene.particles);
    free(sample_memory);
    sample_memory = NULL;
    scene = (test_scene){0};
    return 0;
}

int after(double seconds, double fps, const char *keys) {
    play_emitter(keys);
    run(seconds, fps);
    return look(NULL);
}

particle one_after(double seconds, double fps, const char *keys) {
    assert_int_equal(after(seconds, fps, text("emit: {bursts: [{count: 1}]}, %s", keys)), 1);
    return scene.particles[0];
}

void born(const char *init) {
    assert_int_equal(after(0, 60, text("emit: {bursts: [{count: 20000}]}, init: [%s]", init)), 20000);
}

const char *refusal(const char *effect) {
    static mote_error error;
    if (mote_effect_parse(effect, &scene.effect_options, &error)) fail_with("this was accepted: %.300s", effect);
    return error.message;
}

const char *emitter_refusal(const char *keys) {
    return refusal(text("{mote: 1, emitters: [{%s}]}", keys));
}

uint64_t particles_hash(void) {
    uint64_t hash = 0;
    for (int i = 0; mote_effect_emitter(scene.effect, i); i++) {
        look(mote_effect_emitter(scene.effect, i));
        hash = hash_bytes(hash, scene.particles, (size_t)scene.count * sizeof(particle));
    }
    return hash;
}

uint64_t scene_hash(void) {
    uint64_t hash = particles_hash();
    const mote_frame *frame = mote_world_draw(scene.world, NULL);
    if (!frame) fail_with("%s", mote_world_error(scene.world)->message);
    return hash_bytes(hash, frame->records, frame->size);
}

double length_of(const float v[3]) {
    return sqrt((double)v[0] * v[0] + (double)v[1] * v[1] + (double)v[2] * v[2]);
}

double *samples(void) {
    free(sample_memory);
    sample_memory = calloc((size_t)scene.count + 1, sizeof *sample_memory);
    if (!sample_memory) abort();
    return sample_memory;
}

static int compare(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* Kolmogorov and Smirnov's test. */
void check_uniform(double *values, double low, double high, const char *what) {
    int count = scene.count;
    double slack = 1e-4 * fmax(1, fmax(fabs(low), fabs(high)));
    assert_true(count > 0);
    qsort(values, (size_t)count, sizeof *values, compare);
    for (int i = 0; i < count; i++) {
        if (!(values[i] >= low - slack && values[i] <= high + slack))
            fail_with("%s is %g, not %g to %g", what, values[i], low, high);
        if (high > low && fabs((values[i] - low) / (high - low) - (i + 0.5) / count) > 2.5 / sqrt(count)) {
            fail_with("%s is not uniform from %g to %g", what, low, high);
        }
    }
}
