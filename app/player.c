#include "player.h"

#include "base/waypoints.h"
#include "messages.h"
#include "progress.h"

#include <math.h>
#include <stdlib.h>

/* Times this close are one moment: rounding must not make a step of its own. */
#define SAME_MOMENT 1e-9

/* A repeat stops this long before the next starts, or both would fire a burst that falls on the period. */
#define HANDOVER 1e-4

/* The world would shorten a step of over a second. */
#define LONGEST_STEP 1.0

static bool perform(player *self, mote_effect *effect) {
    if (self->performance_count == self->performance_room) {
        self->performance_room = 2 * self->performance_room + 1;
        performance *larger = realloc(self->performances, (size_t)self->performance_room * sizeof *larger);
        if (!larger) return complain("out of memory");
        self->performances = larger;
    }
    mote_play_options play = self->stage->play;
    path_position(&self->stage->preview, 0, play.position);
    mote_instance instance = mote_play(self->world, effect, &play);
    self->performances[self->performance_count++] = (performance){
        .instance = instance, .start = self->time, .next_waypoint = waypoints_before(&self->stage->preview, 0)};
    return instance != 0;
}

static double next_repeat(const player *self) {
    return self->repeated ? (double)(self->repeats + 1) * self->period : INFINITY;
}

/* These three give times on the player's clock. */
static double next_change(const player *self, const performance *one) {
    const stage *shown = self->stage;
    return one->next_change < shown->change_count ? one->start + shown->changes[one->next_change].time : INFINITY;
}

static double next_waypoint(const player *self, const performance *one) {
    const mote_preview *preview = &self->stage->preview;
    return one->next_waypoint < preview->path_count ? one->start + preview->path[one->next_waypoint].time : INFINITY;
}

static double next_stop(const player *self, const performance *one) {
    return self->period > 0 && !one->stopped ? one->start + self->period - fmin(HANDOVER, self->period / 2) : INFINITY;
}

static void change_parameter(player *self, const performance *one) {
    const mote_parameter *parameter = &self->stage->changes[one->next_change].parameter;
    const float *value = parameter->value;
    if (value[0] == value[1] && value[1] == value[2]) {
        mote_set_number(self->world, one->instance, parameter->name, value[0]);
    } else {
        mote_set_vector(self->world, one->instance, parameter->name, value[0], value[1], value[2]);
    }
}

/* Two waypoints at one time are a jump. */
static void pass_waypoint(player *self, const performance *one) {
    const mote_waypoint *waypoint = &self->stage->preview.path[one->next_waypoint];
    if (one->next_waypoint == 0 || waypoint[-1].time < waypoint->time) return;
    mote_transform place = {.scale = 1};
    memcpy(place.position, waypoint->position, sizeof place.position);
    mote_teleport(self->world, one->instance, &place);
}

/* Does all that is due now, and forgets the performances that have ended. */
static bool follow_cues(player *self) {
    double now = self->time + SAME_MOMENT;
    if (next_repeat(self) <= now) {
        self->repeats++;
        if (!perform(self, self->repeated)) return false;
    }
    int kept = 0;
    for (int i = 0; i < self->performance_count; i++) {
        performance one = self->performances[i];
        if (!mote_is_playing(self->world, one.instance)) continue;
        for (; next_change(self, &one) <= now; one.next_change++) change_parameter(self, &one);
        for (; next_waypoint(self, &one) <= now; one.next_waypoint++) pass_waypoint(self, &one);
        if (next_stop(self, &one) <= now) {
            mote_stop(self->world, one.instance);
            one.stopped = true;
        }
        self->performances[kept++] = one;
    }
    self->performance_count = kept;
    return true;
}

static double next_cue(const player *self) {
    double next = next_repeat(self);
    for (const performance *one = self->performances; one < self->performances + self->performance_count; one++) {
        next = fmin(fmin(next, next_stop(self, one)), fmin(next_change(self, one), next_waypoint(self, one)));
    }
    return next;
}

/* One step, split at each cue. Lengths are differences of times, so that the world's clock lands exactly on `end`. */
static bool step_to(player *self, double end) {
    const mote_preview *preview = &self->stage->preview;
    while (self->time < end) {
        double next = fmin(next_cue(self), self->time + LONGEST_STEP);
        if (next > end - SAME_MOMENT) next = end;
        for (int i = 0; i < self->performance_count && preview->path_count; i++) {
            const performance *one = &self->performances[i];
            double until = one->next_waypoint < preview->path_count ? preview->path[one->next_waypoint].time : INFINITY;
            mote_transform place = {.scale = 1};
            path_position(preview, fmin(next - one->start, until), place.position);
            mote_move(self->world, one->instance, &place);
        }
        if (mote_world_step(self->world, next - self->time) != MOTE_OK) return false;
        self->time = next;
        if (!follow_cues(self)) return false;
    }
    return true;
}

bool player_advance(player *self, double time) {
    double start = self->time, fps = self->stage->fps;
    int64_t steps = (int64_t)ceil((time - start - SAME_MOMENT) * fps);
    if (steps <= 1) return step_to(self, time);

    bool playing = true;
    progress meter = progress_begin("step", (double)steps);
    for (int64_t step = 1; playing && step <= steps && (self->performance_count || self->repeated); step++) {
        playing = step_to(self, step < steps ? start + (double)step / fps : time);
        progress_update(&meter, (double)step);
    }
    progress_end(&meter);
    self->time = time;
    return playing;
}

bool player_open_repeating(player *self, const stage *shown, mote_effect *first, mote_effect *repeated, double period) {
    *self = (player){.stage = shown, .period = period, .repeated = repeated};
    mote_error error;
    mote_world_options world = {.simd = shown->given->simd, .jobs = shown->jobs, .report = print_problem};
    self->world = mote_world_create(&world, &error);
    if (!self->world) {
        print_problem(NULL, &error);
        return false;
    }
    if (mote_world_set_camera(self->world, &shown->preview.camera) != MOTE_OK || !perform(self, first)) return false;
    self->instance = self->performances[0].instance;
    return follow_cues(self);
}

bool player_open(player *self, const stage *shown) {
    return player_open_repeating(self, shown, shown->source.effect, NULL, 0);
}

void player_close(player *self) {
    mote_world_destroy(self->world);
    free(self->performances);
    *self = (player){0};
}
