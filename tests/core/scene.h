/* What the core's tests share: one effect playing in one world, and its particles as plain structs. */
#ifndef MOTE_TESTS_CORE_SCENE_H
#define MOTE_TESTS_CORE_SCENE_H

#include "support/test.h"

#define LENGTH(array) ((int)(sizeof(array) / sizeof((array)[0])))
#define EACH_FRAME_RATE(fps) for (int fps = 10; (fps) <= 144; (fps) = (fps) == 10 ? 60 : (fps) + 84)
#define HALF_TURN 3.14159265358979323846

typedef struct {
    float age, life, position[3], velocity[3], size[3], color[3], opacity, angle, spin, rotation[3], tumble[3], mass,
        radius, frame;
    uint32_t id;
} particle;

/* Set any options before `play`, which ends the scene before it. `finish` also clears them. */
typedef struct {
    mote_effect_options effect_options;
    mote_world_options world_options;
    mote_play_options play_options;

    mote_effect *effect;
    mote_world *world;
    mote_instance id;
    particle *particles; /* as drawn, from the latest `look` */
    int count;
} test_scene;

extern test_scene scene;

/* printf, into one of a few buffers that take turns. */
__attribute__((format(printf, 1, 2))) const char *text(const char *format, ...);

mote_effect *must_compile(const char *effect);
void play(const char *effect);
void play_emitter(const char *keys); /* an effect of one emitter, with these keys */
void run(double seconds, double fps);
int look(const char *emitter); /* the last emitter if NULL; returns the count */
int finish(void **state);

/* Plays one emitter for a while, and looks at it. */
int after(double seconds, double fps, const char *keys);

/* The same for a burst of one, which must still be alive. */
particle one_after(double seconds, double fps, const char *keys);

/* 20,000 newborns with these modules in their `init`. */
void born(const char *init);

/* The message of the error that an effect is refused with. */
const char *refusal(const char *effect);
const char *emitter_refusal(const char *keys);

/* A hash of the particles of every emitter; and of those and a frame. */
uint64_t particles_hash(void);
uint64_t scene_hash(void);

double length_of(const float v[3]);

/* Room for a number for each particle; and whether those are spread evenly, to one false alarm in 100,000. */
double *samples(void);
void check_uniform(double *values, double low, double high, const char *what);

/* The macros below see each particle as `p`. */
#define EACH_PARTICLE(p) for (const particle *p = scene.particles; (p) < scene.particles + scene.count; (p)++)

#define assert_uniform(value_of_p, low, high)                                                                          \
    do {                                                                                                               \
        double *values = samples();                                                                                    \
        EACH_PARTICLE(p) values[p - scene.particles] = (value_of_p);                                                   \
        check_uniform(values, low, high, #value_of_p);                                                                 \
    } while (0)

#define assert_mean(value_of_p, wanted, tolerance)                                                                     \
    do {                                                                                                               \
        double sum = 0;                                                                                                \
        EACH_PARTICLE(p) sum += (value_of_p);                                                                          \
        assert_near(sum / scene.count, wanted, tolerance);                                                             \
    } while (0)

#define assert_all(holds_for_p)                                                                                        \
    do {                                                                                                               \
        assert_true(scene.count > 0);                                                                                  \
        EACH_PARTICLE(p)                                                                                               \
            if (!(holds_for_p)) fail_with("particle %u breaks: %s", p->id, #holds_for_p);                              \
    } while (0)

#define assert_vector(found, x, y, z, tolerance)                                                                       \
    do {                                                                                                               \
        assert_near((found)[0], x, tolerance);                                                                         \
        assert_near((found)[1], y, tolerance);                                                                         \
        assert_near((found)[2], z, tolerance);                                                                         \
    } while (0)

#define CASE(name) cmocka_unit_test_teardown(name, finish)

#endif
