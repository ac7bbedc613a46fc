/* Mote, through its public interface alone. */
#include "sides.h"

#include "mote/preview.h"

#include <stdlib.h>

typedef struct {
    const bench_scene *scene;
    mote_pool *pool;
    mote_world *world;
    mote_effect *effect;
    int played;
} engine;

static void check(const engine *self, bool succeeded) {
    if (!succeeded) bench_fail("%s", mote_world_error(self->world)->message);
}

/* Instances stand in a grid, all in view of the workload's camera. */
static mote_instance play_one(engine *self, int place, const mote_parameter *rate) {
    enum { COLUMNS = 32 };
    div_t cell = div(place, COLUMNS);
    mote_play_options options = {
        .position = {cell.rem * 0.25, 0, cell.quot * -0.25},
        .parameters = rate,
        .parameter_count = rate != NULL,
        .persistent = rate != NULL,
    };
    mote_instance id = mote_play(self->world, self->effect, &options);
    check(self, id);
    return id;
}

/* Each short instance lands far from the one before, so that the order of play says nothing of the order of drawing. */
static void step(engine *self) {
    enum { PLACES = 1024, STRIDE = 389 };
    for (int i = 0; i < self->scene->plays; i++) play_one(self, self->played = (self->played + STRIDE) % PLACES, NULL);
    check(self, mote_world_step(self->world, STEP) == MOTE_OK);
}

static double run_frame(void *state) {
    engine *self = state;
    step(self);
    if (!self->scene->step_only) check(self, mote_world_draw(self->world, NULL));
    mote_stats stats = mote_world_stats(self->world);
    return self->scene->count_instances ? stats.instances : stats.particles;
}

static void stop(void *state) {
    engine *self = state;
    mote_world_destroy(self->world);
    mote_effect_release(self->effect);
    mote_pool_destroy(self->pool);
    free(self);
}

static void create_world(engine *self) {
    mote_error error;
    mote_world_options options = {0};
    if (self->scene->threads > 1) {
        self->pool = mote_pool_create(self->scene->threads, NULL, &error);
        if (!self->pool) bench_fail("%s", error.message);
        options.jobs = mote_pool_jobs(self->pool);
    }
    self->world = mote_world_create(&options, &error);
    if (!self->world) bench_fail("%s", error.message);
    if (self->scene->add_ground) self->scene->add_ground(self->world);
}

static void play_instances(engine *self, mote_instance *instances) {
    const bench_scene *scene = self->scene;
    self->effect = bench_workload(scene->workload ? scene->workload : "fountain", scene->edits);
    const mote_camera distant = {.position = {0, 0, 40}};
    check(self, mote_world_set_camera(self->world,
                                      scene->plays ? &distant : &mote_effect_preview(self->effect)->camera) == MOTE_OK);
    mote_parameter rate = {"rate", {(float)scene->particles / MEAN_LIFE}};
    for (int i = 0; i < scene->instances && !scene->plays; i++) instances[i] = play_one(self, i, &rate);
}

/* A side that dropped births or culled instances would be timed on less work than its baseline. */
static mote_stats require_full_work(const engine *self) {
    check(self, mote_world_draw(self->world, NULL));
    mote_stats stats = mote_world_stats(self->world);
    double wanted = (double)self->scene->instances * self->scene->particles;
    if (stats.particles < 0.98 * wanted || stats.drawn < 0.98 * wanted) {
        bench_fail("%d particles live and %d are drawn, where there should be %.0f", stats.particles, stats.drawn,
                   wanted);
    }
    return stats;
}

bench_task start_engine(const void *setup) {
    engine *self = bench_allocate(1, sizeof *self);
    self->scene = setup;
    create_world(self);

    mote_instance *instances = bench_allocate((size_t)self->scene->instances, sizeof *instances);
    play_instances(self, instances);
    for (int i = 0; i < WARM_STEPS; i++) step(self);
    for (int i = 0; i < self->scene->instances; i++) mote_set_paused(self->world, instances[i], self->scene->paused);
    free(instances);

    mote_stats stats = require_full_work(self);
    double items = self->scene->count_instances ? stats.instances : stats.particles;
    return (bench_task){self, run_frame, stop, (double)stats.state_bytes / items};
}
