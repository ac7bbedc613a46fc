/* The stated baseline: workloads/fountain.mote.json as a competent programmer would write it by hand. An array of
 * structs, removal by swapping with the last, curves searched for each particle, and the engine's own records. */
#include "fountain.h"

#include <stdlib.h>

typedef struct {
    float position[3], velocity[3];
    float age, life, angle, spin;
} particle;

typedef struct {
    particle *particles;
    int count;
    float owed; /* births */
} emitter;

typedef struct {
    int count;
    struct {
        float time, value[3];
    } keys[3];
} curve;

typedef struct {
    emitter *emitters;
    int emitter_count, capacity;
    float rate;
    curve scale, tint, fade;
    uint32_t random;
    mote_sprite *sprites;
} plain_loop;

static void advance(particle *self, float dt) {
    for (int axis = 0; axis < 3; axis++) self->position[axis] += self->velocity[axis] * dt;
    self->position[1] += GRAVITY / 2 * dt * dt;
    self->velocity[1] += GRAVITY * dt;
    self->angle += self->spin * dt;
    self->age += dt;
}

static void give_birth(particle *self, uint32_t *random) {
    self->age = 0;
    self->life = random_between(random, 1.5F, 2.5F);
    self->position[0] = random_between(random, -1, 1);
    self->position[1] = random_between(random, 0, 1);
    self->position[2] = random_between(random, -1, 1);
    self->velocity[0] = random_between(random, -2, 2);
    self->velocity[1] = random_between(random, 4, 8);
    self->velocity[2] = random_between(random, -2, 2);
    self->angle = random_between(random, 0, 360);
    self->spin = random_between(random, -170, 170);
}

static void step_emitter(plain_loop *loop, emitter *self) {
    particle *particles = self->particles;
    int count = self->count;
    for (int i = 0; i < count;) {
        if (particles[i].age + STEP >= particles[i].life) {
            particles[i] = particles[--count];
        } else {
            advance(&particles[i++], STEP);
        }
    }
    self->owed += loop->rate * STEP;
    while (self->owed >= 1 && count < loop->capacity) {
        self->owed -= 1;
        give_birth(&particles[count], &loop->random);
        advance(&particles[count++], self->owed / loop->rate);
    }
    self->count = count;
}

static inline void sample(const curve *self, float time, int components, float *value) {
    int next = 1;
    while (next < self->count - 1 && self->keys[next].time < time) next++;
    const float *from = self->keys[next - 1].value, *to = self->keys[next].value;
    float share = (time - self->keys[next - 1].time) / (self->keys[next].time - self->keys[next - 1].time);
    for (int i = 0; i < components; i++) value[i] = from[i] + (to[i] - from[i]) * share;
}

static void draw_emitter(const plain_loop *loop, const emitter *self, mote_sprite *sprites) {
    for (int i = 0; i < self->count; i++) {
        const particle *one = &self->particles[i];
        float progress = one->age / one->life, size, color[3], opacity;
        sample(&loop->scale, progress, 1, &size);
        sample(&loop->tint, progress, 3, color);
        sample(&loop->fade, progress, 1, &opacity);
        pack_sprite(&sprites[i], one->position, size, color, opacity, one->angle);
    }
}

static void step(plain_loop *self) {
    for (int i = 0; i < self->emitter_count; i++) step_emitter(self, &self->emitters[i]);
}

static double run_frame(void *state) {
    plain_loop *self = state;
    step(self);
    int drawn = 0;
    for (int i = 0; i < self->emitter_count; i++) {
        draw_emitter(self, &self->emitters[i], self->sprites + drawn);
        drawn += self->emitters[i].count;
    }
    return drawn;
}

static void stop(void *state) {
    plain_loop *self = state;
    for (int i = 0; i < self->emitter_count; i++) free(self->emitters[i].particles);
    free(self->emitters);
    free(self->sprites);
    free(self);
}

bench_task start_plain_loop(const void *setup) {
    const bench_scene *scene = setup;
    plain_loop *self = bench_allocate(1, sizeof *self);
    *self = (plain_loop){
        .emitter_count = scene->instances,
        .capacity = scene->particles + scene->particles / 4 + 1, /* the rate times the longest life */
        .rate = (float)scene->particles / MEAN_LIFE,
        .scale = {3, {{0, {0.1F}}, {0.5F, {0.5F}}, {1, {0.2F}}}},
        .tint = {3, {{0, {1, 1, 0.5F}}, {0.5F, {1, 0.4F, 0}}, {1, {0.2F, 0.2F, 0.2F}}}},
        .fade = {2, {{0, {1}}, {1, {0}}}},
        .random = 1,
    };
    self->emitters = bench_allocate((size_t)self->emitter_count, sizeof(emitter));
    self->sprites = bench_allocate((size_t)self->emitter_count * (size_t)self->capacity, sizeof(mote_sprite));
    for (int i = 0; i < self->emitter_count; i++) {
        self->emitters[i].particles = bench_allocate((size_t)self->capacity, sizeof(particle));
    }
    for (int i = 0; i < WARM_STEPS; i++) step(self);
    return (bench_task){self, run_frame, stop, sizeof(particle)};
}
