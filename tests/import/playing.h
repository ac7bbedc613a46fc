/* Plays an imported effect, and measures its particles as they are drawn. */
#ifndef MOTE_TESTS_PLAYING_H
#define MOTE_TESTS_PLAYING_H

#include "imports.h"

enum { MOST_SEEN = 4000 };

#define DEGREE (3.14159265358979323846 / 180)
#define EACH_SEEN(i, seen) for (int i = 0; (i) < (seen)->count; (i)++)

typedef struct {
    int count;
    float age[MOST_SEEN], life[MOST_SEEN], x[MOST_SEEN], y[MOST_SEEN], z[MOST_SEEN];
    float vx[MOST_SEEN], vy[MOST_SEEN], vz[MOST_SEEN], width[MOST_SEEN], height[MOST_SEEN];
    float angle[MOST_SEEN], rx[MOST_SEEN], ry[MOST_SEEN], rz[MOST_SEEN], frame[MOST_SEEN];
    float red[MOST_SEEN], green[MOST_SEEN], opacity[MOST_SEEN];
    char text[8192], warnings[4096];
} sight;

/* The result lasts until the next call. There must be some particle. */
static inline const sight *see_effect(const char *text, const char *emitter, double seconds) {
    static sight seen;
    mote_error error;
    mote_effect *effect = mote_effect_parse(text, &(mote_effect_options){.decode_image = mote_image_decode}, &error);
    if (!effect) fail_with("%s\n%s", error.message, text);
    mote_world *world = mote_world_create(NULL, NULL);
    mote_instance instance = mote_play(world, effect, NULL);
    for (int i = 0; i < lround(seconds * 100); i++) assert_int_equal(mote_world_step(world, 0.01), MOTE_OK);
    mote_particles arrays = {.count = MOST_SEEN,
                             .age = seen.age,
                             .life = seen.life,
                             .position = {seen.x, seen.y, seen.z},
                             .velocity = {seen.vx, seen.vy, seen.vz},
                             .size = {seen.width, seen.height},
                             .angle = seen.angle,
                             .rotation = {seen.rx, seen.ry, seen.rz},
                             .frame = seen.frame,
                             .color = {seen.red, seen.green},
                             .opacity = seen.opacity};
    if (mote_read_drawn(world, instance, emitter, &arrays) != MOTE_OK || !arrays.count)
        fail_with("%s has no particles in\n%s", emitter, text);
    seen.count = arrays.count;
    (void)snprintf(seen.text, sizeof seen.text, "%s", text);
    mote_world_destroy(world);
    mote_effect_release(effect);
    return &seen;
}

static inline const sight *see(const char *foreign, const char *emitter, double seconds) {
    trial self = {.options.embed_textures = true};
    sight *seen = (sight *)see_effect(import_text(&self, foreign), emitter, seconds);
    memcpy(seen->warnings, self.warnings, sizeof seen->warnings);
    mote_import_destroy(self.import);
    return seen;
}

static inline void expect_span(const sight *seen, const float *values, double least, double most, double tolerance) {
    double low = INFINITY, high = -INFINITY;
    EACH_SEEN(i, seen) {
        low = fmin(low, values[i]);
        high = fmax(high, values[i]);
    }
    if (fabs(low - least) > tolerance || fabs(high - most) > tolerance)
        fail_with("the values span %g to %g, not %g to %g, in\n%s", low, high, least, most, seen->text);
}

static inline void expect_all(const sight *seen, const float *values, double wanted) {
    expect_span(seen, values, wanted, wanted, 2e-3 * fmax(fabs(wanted), 1));
}

/* A text that lasts for the next seven calls. */
static inline __attribute__((format(printf, 1, 2))) const char *text_of(const char *format, ...) {
    static char texts[8][8192];
    static int next;
    char *text = texts[next++ % 8];
    va_list arguments;
    va_start(arguments, format);
    assert_in_range(vsnprintf(text, sizeof *texts, format, arguments), 0, sizeof *texts - 1);
    va_end(arguments);
    return text;
}

/* Refuses each allocation in turn: the import must say so, and leave nothing behind. */
static inline void expect_survives_refusals(const char *foreign) {
    for (size_t fail_at = 1;; fail_at++) {
        counting_heap heap = {.fail_at = fail_at};
        trial self = {.options.allocator = counting_allocator(&heap)};
        if (!try_bytes(&self, foreign, strlen(foreign))) assert_int_equal(self.error.status, MOTE_ERROR_MEMORY);
        mote_import_destroy(self.import);
        assert_int_equal(heap.live_bytes, 0);
        if (heap.calls < fail_at) return;
    }
}

#endif
