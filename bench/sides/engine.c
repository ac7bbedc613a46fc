/* Mote, through its public interface alone. */
#include "sides.h"

#include "mote/preview.h"

#include <stdlib.h>

typedef struct {
    const bench_scene *scene;
    mote_pool *pool;
    mote_world *world;
} engine;

static void check(const engine *self, bool succeeded) {
    if (!succeeded) bench_fail("%s", mote_world_error(self->world)->message);
}

static double run_frame(void *state) {
    engine *self = state;
    check(self, mote_world_step(self->world, STEP) == MOTE_OK);
    if (!self->scene->step_only) check(self, mote_world_draw(self->world, NULL));
    mote_stats stats = mote_world_stats(self->world);
    return self->scene->count_instances ? stats.instances : stats.particles;
}

static void stop(void *state) {
    engine *self = state;
    mote_world_destroy(self->world);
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
}

/* The instances stand in a grid, all in view of the workload's camera. */
static void play_instances(engine *self, mote_instance *instances) {
    enum { COLUMNS = 32 };
    const bench_scene *scene = self->scene;
    mote_effect *effect = bench_workload(scene->workload ? scene->workload : "fountain", scene->edits);
    check(self, mote_world_set_camera(self->world, &mote_effect_preview(effect)->camera) == MOTE_OK);
    mote_parameter rate = {"rate", {(float)scene->particles / MEAN_LIFE}};
    for (int i = 0; i < scene->instances; i++) {
        div_t place = div(i, COLUMNS);
        mote_play_options options = {
            .position = {place.rem * 0.25, 0, place.quot * -0.25},
            .parameters = &rate,
            .parameter_count = 1,
            .persistent = true,
        };
        instances[i] = mote_play(self->world, effect, &options);
        check(self, instances[i]);
    }
    mote_effect_release(effect);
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
    for (int i = 0; i < WARM_STEPS; i++) check(self, mote_world_step(self->world, STEP) == MOTE_OK);
    for (int i = 0; i < self->scene->instances; i++) mote_set_paused(self->world, instances[i], self->scene->paused);
    free(instances);

    mote_stats stats = require_full_work(self);
    double items = self->scene->count_instances ? stats.instances : stats.particles;
    return (bench_task){self, run_frame, stop, (double)stats.state_bytes / items};
}
