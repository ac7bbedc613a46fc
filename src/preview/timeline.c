#include "preview/timeline.h"

#include "base/axes.h"
#include "base/error.h"
#include "base/waypoints.h"
#include "sim/world.h"

#include <math.h>

/* A take stops this long before the next starts, or both would fire a burst that falls on the period. */
#define HANDOVER 1e-4

/* The world would shorten a step of over a second. */
#define LONGEST_STEP 1.0

static double earlier(double a, double b) {
    return a < b ? a : b;
}

mote_status mote_timeline_fail(const mote_timeline *self, mote_error *error) {
    const mote_error *failure = mote_world_error(self->world);
    if (error) *error = *failure;
    return failure->status;
}

void mote_timeline_place(const mote_timeline *self, double time, double position[3]) {
    path_position(self->preview, time, position);
    to_host_axes(self->world->options.axes, position, position);
}

/* The velocity with which the path leaves time 0. */
static void starting_velocity(const mote_preview *preview, float velocity[3]) {
    int next = waypoints_before(preview, SAME_MOMENT);
    if (next == 0 || next == preview->path_count) return;
    const mote_waypoint *to = &preview->path[next], *from = to - 1;
    for (int axis = 0; axis < 3; axis++) {
        velocity[axis] = (float)((to->position[axis] - from->position[axis]) / (to->time - from->time));
    }
}

static mote_status start_take(mote_timeline *self, mote_effect *effect, mote_error *error) {
    mote_take take = {.start = self->time, .next_waypoint = waypoints_before(self->preview, 0)};
    while (take.next_cue < self->cue_count && self->cues[take.next_cue].time < 0) take.next_cue++;
    if (!array_reserve(self->allocator, &self->takes, self->takes.count + 1)) return mote_fail_memory(error);
    mote_parameter *parameters = mote_allocate_zeroed(self->allocator, (size_t)take.next_cue, sizeof *parameters);
    if (!parameters) return mote_fail_memory(error);
    for (int i = 0; i < take.next_cue; i++) parameters[i] = self->cues[i].parameter;

    mote_play_options play = {.parameters = parameters,
                              .parameter_count = take.next_cue,
                              .seed = self->seed,
                              .fixed_seed = true,
                              .simulate = self->simulate};
    mote_timeline_place(self, 0, play.position);
    starting_velocity(self->preview, play.velocity);
    floats_to_host_axes(self->world->options.axes, play.velocity, play.velocity);
    take.instance = mote_play(self->world, effect, &play);
    mote_free(self->allocator, parameters);
    if (!take.instance) return mote_timeline_fail(self, error);
    self->takes.items[self->takes.count++] = take;
    return MOTE_OK;
}

/* These four give times on the timeline's clock. */

static double next_repeat(const mote_timeline *self) {
    return self->repeated ? (double)(self->repeats + 1) * self->period : INFINITY;
}

static double next_cue(const mote_timeline *self, const mote_take *take) {
    return take->next_cue < self->cue_count ? take->start + self->cues[take->next_cue].time : INFINITY;
}

static double next_waypoint(const mote_timeline *self, const mote_take *take) {
    const mote_preview *preview = self->preview;
    return take->next_waypoint < preview->path_count ? take->start + preview->path[take->next_waypoint].time : INFINITY;
}

static double next_stop(const mote_timeline *self, const mote_take *take) {
    if (self->period == 0 || take->stopped) return INFINITY;
    return take->start + self->period - earlier(HANDOVER, self->period / 2);
}

static double next_due(const mote_timeline *self) {
    double due = next_repeat(self);
    for (size_t i = 0; i < self->takes.count; i++) {
        const mote_take *take = &self->takes.items[i];
        due = earlier(earlier(due, next_stop(self, take)), earlier(next_cue(self, take), next_waypoint(self, take)));
    }
    return due;
}

static void apply_cue(const mote_timeline *self, const mote_take *take) {
    const mote_parameter *parameter = &self->cues[take->next_cue].parameter;
    const float *value = parameter->value;
    if (value[0] == value[1] && value[1] == value[2]) {
        mote_set_number(self->world, take->instance, parameter->name, value[0]);
    } else {
        mote_set_vector(self->world, take->instance, parameter->name, value[0], value[1], value[2]);
    }
}

/* Two waypoints at one time are a jump. */
static void pass_waypoint(const mote_timeline *self, const mote_take *take) {
    const mote_waypoint *waypoint = &self->preview->path[take->next_waypoint];
    if (take->next_waypoint == 0 || waypoint[-1].time < waypoint->time) return;
    mote_transform place = {.scale = 1};
    to_host_axes(self->world->options.axes, waypoint->position, place.position);
    mote_teleport(self->world, take->instance, &place);
}

/* Does all that is due now, and forgets the takes that have ended. */
static mote_status do_what_is_due(mote_timeline *self, mote_error *error) {
    double now = self->time + SAME_MOMENT;
    if (next_repeat(self) <= now) {
        self->repeats++;
        mote_status status = start_take(self, self->repeated, error);
        if (status != MOTE_OK) return status;
    }
    size_t kept = 0;
    for (size_t i = 0; i < self->takes.count; i++) {
        mote_take take = self->takes.items[i];
        if (!mote_is_playing(self->world, take.instance)) continue;
        for (; next_cue(self, &take) <= now; take.next_cue++) apply_cue(self, &take);
        for (; next_waypoint(self, &take) <= now; take.next_waypoint++) pass_waypoint(self, &take);
        if (next_stop(self, &take) <= now) {
            mote_stop_emitting(self->world, take.instance);
            take.stopped = true;
        }
        self->takes.items[kept++] = take;
    }
    self->takes.count = kept;
    return MOTE_OK;
}

static void move_takes(const mote_timeline *self, double time) {
    const mote_preview *preview = self->preview;
    for (size_t i = 0; i < self->takes.count && preview->path_count; i++) {
        const mote_take *take = &self->takes.items[i];
        /* Rounding must not carry it past the next waypoint, which may begin a jump. */
        double until = take->next_waypoint < preview->path_count ? preview->path[take->next_waypoint].time : INFINITY;
        mote_transform place = {.scale = 1};
        mote_timeline_place(self, earlier(time - take->start, until), place.position);
        mote_move(self->world, take->instance, &place);
    }
}

mote_status mote_timeline_start(mote_timeline *self, mote_error *error) {
    while (self->takes.count) mote_kill(self->world, self->takes.items[--self->takes.count].instance);
    self->time = 0;
    self->repeats = 0;
    mote_status status = start_take(self, self->effect, error);
    return status == MOTE_OK ? do_what_is_due(self, error) : status;
}

/* Lengths are differences of times, so that an instance's clock lands exactly on `end`. */
mote_status mote_timeline_step_to(mote_timeline *self, double end, mote_error *error) {
    for (;;) {
        mote_status status = do_what_is_due(self, error);
        if (status != MOTE_OK || self->time >= end) return status;
        double next = earlier(next_due(self), self->time + LONGEST_STEP);
        if (next > end - SAME_MOMENT || mote_timeline_is_over(self)) next = end;
        move_takes(self, next);
        if (mote_world_step(self->world, next - self->time) != MOTE_OK) return mote_timeline_fail(self, error);
        self->time = next;
    }
}

bool mote_timeline_is_over(const mote_timeline *self) {
    return !self->takes.count && !self->repeated;
}

void mote_timeline_free(mote_timeline *self) {
    mote_free(self->allocator, self->takes.items);
}
