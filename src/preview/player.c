/* The player drives a timeline in fixed steps. A moment between two steps is reached by one short step, which is undone
 * before going on, so that no moment depends on which others were shown. */
#include "preview/history.h"

#include "base/error.h"
#include "base/numbers.h"
#include "base/waypoints.h"
#include "base/words.h"
#include "mote/controls.h"
#include "preview/scenery.h"

#include <math.h>

#define USUAL_FPS 60
#define MOST_FPS 1e8
#define SHORTEST_PERIOD 1e-6
#define LATEST_TIME 1e9
#define NO_MOMENT (-1.0)

struct mote_player {
    mote_allocator allocator;
    double fps, fps_in_clip, clip_start;
    mote_timeline timeline; /* the player owns its cues */
    mote_history history;
    double shown;       /* the time that was asked for, within SAME_MOMENT of the timeline's; or NO_MOMENT */
    bool between_steps; /* the latest step was a short one */
    bool is_reloaded;   /* the particles began under another effect, so no checkpoint of them may be kept */

    mote_camera camera;
    bool has_camera;
    bool camera_has_moved; /* since time 0, and the effect reads it: the particles depend on where it has been */
};

static bool is_rate(double fps) {
    return fps == 0 || is_within(fps, 1 / LATEST_TIME, MOST_FPS);
}

static const char *find_fault(const mote_player_options *options) {
    if (!IS_CLEAR(options->reserved)) return RESERVED_FAULT;
    if (!is_rate(options->fps) || !is_rate(options->clip_fps)) return "a player's fps must be from 1e-9 to 1e8";
    if (!is_within(options->clip_start, 0, LATEST_TIME)) return "a clip's start must be from 0 to 1e9 seconds";
    if ((options->period != 0 || options->repeated) && !is_within(options->period, SHORTEST_PERIOD, LATEST_TIME)) {
        return "a loop's period must be from 1e-6 to 1e9 seconds";
    }
    return NULL;
}

mote_player *mote_player_create(mote_world *world, mote_effect *effect, const mote_player_options *options,
                                mote_error *error) {
    const mote_player_options defaults = {0};
    if (!options) options = &defaults;
    const char *fault = world && effect ? find_fault(options) : "a player needs a world and an effect";
    if (fault) {
        mote_fail(error, MOTE_ERROR_ARGUMENT, "%s", fault);
        return NULL;
    }
    if (mote_show_scene(world, effect, error) != MOTE_OK) return NULL;
    mote_player *self = mote_allocate(&options->allocator, sizeof *self);
    if (!self) {
        mote_fail_memory(error);
        return NULL;
    }
    *self = (mote_player){.allocator = options->allocator,
                          .clip_start = options->clip_start,
                          .timeline = {.world = world,
                                       .allocator = &self->allocator,
                                       .preview = mote_effect_preview(effect),
                                       .seed = options->seed,
                                       .simulate = options->simulate,
                                       .effect = effect,
                                       .repeated = options->repeated,
                                       .period = options->period},
                          .history = {&self->allocator, options->history_bytes},
                          .shown = NO_MOMENT};
    self->fps = options->fps ? options->fps : USUAL_FPS;
    double clip_fps = options->clip_fps ? options->clip_fps : self->fps;
    self->fps_in_clip = clip_fps * -floor(-self->fps / clip_fps * (1 - 1e-9));
    if (self->timeline.preview->lighting) mote_show_light(world, self->timeline.preview);
    return self;
}

void mote_player_destroy(mote_player *self) {
    if (!self) return;
    mote_history_forget_from(&self->history, 0);
    mote_timeline_free(&self->timeline);
    mote_free(&self->allocator, (void *)self->timeline.cues);
    mote_free(&self->allocator, self);
}

static mote_status fail_without_player(mote_error *error) {
    return mote_fail(error, MOTE_ERROR_ARGUMENT, "the player is NULL");
}

static bool is_same_camera(const mote_camera *a, const mote_camera *b) {
    bool same = a->fov == b->fov && a->height == b->height && a->aspect == b->aspect;
    for (int axis = 0; axis < 3; axis++) {
        same &= a->position[axis] == b->position[axis] && a->target[axis] == b->target[axis];
        same &= a->up[axis] == b->up[axis];
    }
    return same;
}

mote_status mote_player_set_camera(mote_player *self, const mote_camera *camera, bool from_start, mote_error *error) {
    if (!self) return fail_without_player(error);
    if (mote_world_set_camera(self->timeline.world, camera) != MOTE_OK) {
        return mote_timeline_fail(&self->timeline, error);
    }
    bool moves = !self->has_camera || !is_same_camera(camera, &self->camera);
    self->camera_has_moved |= moves && mote_effect_describe(self->timeline.effect)->reads_camera;
    self->camera = *camera;
    self->has_camera = true;
    if (from_start && self->camera_has_moved) {
        mote_history_forget_from(&self->history, 0);
        self->shown = NO_MOMENT;
        self->camera_has_moved = false;
    }
    return MOTE_OK;
}

static const mote_parameter_info *find_parameter(const mote_effect *effect, const char *name) {
    const mote_parameter_info *info = NULL;
    for (int i = 0; name && (info = mote_effect_parameter(effect, i)) && !mote_words_equal(info->name, name);) i++;
    return info;
}

/* A copy borrows the effect's own name, and has a number in all three components. */
static mote_status copy_cue(const mote_effect *effect, const mote_cue *cue, double earliest, mote_cue *copy,
                            mote_error *error) {
    const char *name = cue->parameter.name;
    const mote_parameter_info *info = find_parameter(effect, name);
    if (!info) return mote_fail(error, MOTE_ERROR_ARGUMENT, "the effect has no parameter \"%s\"", name ? name : "");
    *copy = (mote_cue){cue->time < 0 ? NO_MOMENT : cue->time, {info->name}};
    if (!(copy->time >= earliest)) return mote_fail(error, MOTE_ERROR_ARGUMENT, "cues must be in order of time");
    for (int i = 0; i < 3; i++) {
        copy->parameter.value[i] = cue->parameter.value[i % info->components];
        if (isfinite(copy->parameter.value[i])) continue;
        return mote_fail(error, MOTE_ERROR_ARGUMENT, "the value of \"%s\" must be finite", name);
    }
    return MOTE_OK;
}

static bool is_same_cue(const mote_cue *a, const mote_cue *b) {
    bool same = a->time == b->time && a->parameter.name == b->parameter.name;
    for (int i = 0; i < 3; i++) same &= a->parameter.value[i] == b->parameter.value[i];
    return same;
}

/* Forgets what was played under cues that no longer hold. A cue that is added at the present spoils nothing. */
static void forget_what_changes(mote_player *self, const mote_cue *cues, int count) {
    const mote_timeline *old = &self->timeline;
    int same = 0;
    while (same < count && same < old->cue_count && is_same_cue(&cues[same], &old->cues[same])) same++;
    double removed = same < old->cue_count ? old->cues[same].time : INFINITY;
    double added = same < count ? cues[same].time : INFINITY;
    mote_history_forget_from(&self->history, (removed < added ? removed : added) - SAME_MOMENT);
    if (removed <= old->time + SAME_MOMENT || added < old->time - SAME_MOMENT) self->shown = NO_MOMENT;
}

mote_status mote_player_set_cues(mote_player *self, const mote_cue *cues, int count, mote_error *error) {
    if (!self) return fail_without_player(error);
    if (count < 0 || (count && !cues)) {
        return mote_fail(error, MOTE_ERROR_ARGUMENT, "the cues are NULL, or their count is negative");
    }
    mote_timeline *timeline = &self->timeline;
    mote_cue *copies = mote_allocate_zeroed(timeline->allocator, (size_t)count, sizeof *copies);
    if (!copies) return mote_fail_memory(error);
    for (int i = 0; i < count; i++) {
        mote_status status =
            copy_cue(timeline->effect, &cues[i], i ? copies[i - 1].time : NO_MOMENT, &copies[i], error);
        if (status == MOTE_OK) continue;
        mote_free(timeline->allocator, copies);
        return status;
    }
    forget_what_changes(self, copies, count);
    mote_free(timeline->allocator, (void *)timeline->cues);
    timeline->cues = copies;
    timeline->cue_count = count;
    if (self->shown == NO_MOMENT) return MOTE_OK;
    mote_status status = mote_timeline_step_to(timeline, timeline->time, error);
    if (status != MOTE_OK) self->shown = NO_MOMENT;
    return status;
}

/* Drops the cues of parameters that the effect lacks, and has the others borrow its names. */
static void carry_cues(mote_timeline *timeline, const mote_effect *edited) {
    mote_cue *cues = (mote_cue *)timeline->cues;
    for (int i = timeline->cue_count; i-- > 0;) {
        const mote_cue old = cues[i];
        if (copy_cue(edited, &old, NO_MOMENT, &cues[i], NULL) == MOTE_OK) continue;
        memmove(cues + i, cues + i + 1, (size_t)(--timeline->cue_count - i) * sizeof *cues);
        for (size_t k = 0; k < timeline->takes.count; k++)
            timeline->takes.items[k].next_cue -= timeline->takes.items[k].next_cue > i;
    }
}

mote_status mote_player_reload(mote_player *self, mote_effect *edited, mote_error *error) {
    if (!self || !edited) return mote_fail(error, MOTE_ERROR_ARGUMENT, "the player or the effect is NULL");
    mote_timeline *timeline = &self->timeline;
    mote_status status = mote_world_reload(timeline->world, timeline->effect, edited);
    if (status != MOTE_OK) mote_timeline_fail(timeline, error);
    if (status != MOTE_OK || self->between_steps) self->shown = NO_MOMENT;
    mote_history_forget_from(&self->history, 0);
    self->is_reloaded = true;
    carry_cues(timeline, edited);
    bool had_light = timeline->preview->lighting != NULL;
    if (timeline->repeated == timeline->effect) timeline->repeated = edited;
    timeline->effect = edited;
    timeline->preview = mote_effect_preview(edited);
    for (mote_take *take = timeline->takes.items; take && take < timeline->takes.items + timeline->takes.count; take++)
        take->next_waypoint = waypoints_before(timeline->preview, timeline->time - take->start + SAME_MOMENT);
    if (had_light || timeline->preview->lighting) mote_show_light(timeline->world, timeline->preview);
    return status == MOTE_OK ? mote_show_scene(timeline->world, edited, error) : status;
}

/* Where the whole step that begins now ends. */
static double end_of_step(const mote_player *self) {
    double now = self->timeline.time, start = self->clip_start;
    if (now >= start - SAME_MOMENT)
        return start + (floor((now - start) * self->fps_in_clip + 0.5) + 1) / self->fps_in_clip;
    double end = (floor(now * self->fps + 0.5) + 1) / self->fps;
    return end > start - SAME_MOMENT ? start : end;
}

/* Goes to a checkpoint, or to time 0 if that is NULL. */
static mote_status go_to(mote_player *self, const mote_checkpoint *point, mote_error *error) {
    mote_timeline *timeline = &self->timeline;
    self->between_steps = false;
    if (!point) {
        if (self->is_reloaded) mote_history_forget_from(&self->history, 0);
        self->is_reloaded = false;
        self->camera_has_moved &= mote_history_find(&self->history, INFINITY) != NULL;
        return mote_timeline_start(timeline, error);
    }
    mote_status status = mote_history_restore(point, timeline, error);
    if (self->has_camera) mote_world_set_camera(timeline->world, &self->camera); /* the snapshot brought its own */
    return status;
}

static mote_status step(mote_player *self, double time, mote_error *error) {
    mote_timeline *timeline = &self->timeline;
    double end = end_of_step(self);
    self->between_steps = end > time + SAME_MOMENT || mote_timeline_is_over(timeline);
    if (self->between_steps) mote_history_bookmark(&self->history, timeline);
    mote_status status = mote_timeline_step_to(timeline, self->between_steps ? time : end, error);
    if (status == MOTE_OK && !self->between_steps && !self->is_reloaded) mote_history_record(&self->history, timeline);
    return status;
}

mote_status mote_player_step_toward(mote_player *self, double time, mote_error *error) {
    if (!self) return fail_without_player(error);
    if (!is_within(time, 0, LATEST_TIME)) {
        return mote_fail(error, MOTE_ERROR_ARGUMENT, "a time to play to must be from 0 to 1e9 seconds");
    }
    const mote_timeline *timeline = &self->timeline;
    mote_status status = MOTE_OK;
    if (self->shown == NO_MOMENT || fabs(time - timeline->time) > SAME_MOMENT) {
        const mote_checkpoint *point = mote_history_find(&self->history, time + SAME_MOMENT);
        bool can_go_on = self->shown != NO_MOMENT && time > timeline->time &&
                         (!self->between_steps || mote_timeline_is_over(timeline));
        bool has_shortcut = point && point->time > timeline->time;
        status = can_go_on && !has_shortcut ? step(self, time, error) : go_to(self, point, error);
    }
    self->shown = fabs(time - timeline->time) > SAME_MOMENT ? timeline->time : time;
    if (status != MOTE_OK) self->shown = NO_MOMENT;
    return status;
}

double mote_player_time(const mote_player *self) {
    return self ? self->shown : NO_MOMENT;
}

mote_instance mote_player_instance(const mote_player *self, int index) {
    bool exists = self && index >= 0 && (size_t)index < self->timeline.takes.count;
    return exists ? self->timeline.takes.items[index].instance : 0;
}

void mote_player_position(const mote_player *self, double position[3]) {
    if (self && position) mote_timeline_place(&self->timeline, self->timeline.time + SAME_MOMENT, position);
}
