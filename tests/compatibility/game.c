/* A small game scene, written against the first release: a thousand hits a second, a missile with a trail, rain that
 * follows the camera, and a rewind. It must compile and pass for ever, so never edit it. */
#include <mote/mote.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char hit_text[] =
    "{mote: 1, parameters: {heat: '#fc8'}, emitters: [{emit: {bursts: [{time: 0, count: 12}]},"
    "  init: [{type: 'life', value: 0.25}, {type: 'radial_velocity', speed: 4}, {type: 'color', value: 'heat'}],"
    "  draw: {texture: 'builtin:spark', blend: 'add'}}]}";

static const char missile_text[] =
    "{mote: 1, emitters: [{name: 'smoke', emit: {per_distance: 10}, init: [{type: 'life', value: 0.5}],"
    "  draw: {type: 'ribbon'}}]}";

static const char rain_text[] =
    "{mote: 1, parameters: {wind: {default: 0, min: -20, max: 20}}, prewarm: 1, emitters: [{name: 'drops',"
    "  emit: {rate: 1000},"
    "  init: [{type: 'life', value: 1}, {type: 'position', zone: {type: 'box', size: 20}},"
    "         {type: 'velocity', value: ['wind', -15, 0]}],"
    "  update: [{type: 'bounds', size: 20, follow_camera: true}], draw: {type: 'line'}}]}";

enum { HIT, MISSILE, RAIN, EFFECTS };
enum { TICKS_A_SECOND = 50, HITS_A_TICK = 20, SPEED = 30 };

typedef struct {
    mote_world *world;
    mote_effect *effects[EFFECTS];
    mote_instance missile, rain;
    int tick;
} game;

#define CHECK(condition)                                                                                               \
    do {                                                                                                               \
        if (!(condition)) {                                                                                            \
            fprintf(stderr, "%s:%d: this does not hold: %s\n", __FILE__, __LINE__, #condition);                        \
            exit(1);                                                                                                   \
        }                                                                                                              \
    } while (0)

static double player_x(const game *self) {
    return (double)SPEED * self->tick / TICKS_A_SECOND;
}

static void aim_camera(game *self) {
    mote_camera camera = {.position = {player_x(self), 2, 20}, .target = {player_x(self), 2, 0}};
    CHECK(mote_world_set_camera(self->world, &camera) == MOTE_OK);
}

static void start(game *self) {
    const char *texts[EFFECTS] = {hit_text, missile_text, rain_text};
    for (int i = 0; i < EFFECTS; i++) CHECK(self->effects[i] = mote_effect_parse(texts[i], NULL, NULL));
    CHECK(self->world = mote_world_create(&(mote_world_options){.budget = 50000}, NULL));
    aim_camera(self);
    CHECK(self->rain = mote_play(self->world, self->effects[RAIN], &(mote_play_options){.layer = 1}));
    CHECK(self->missile = mote_play(self->world, self->effects[MISSILE], &(mote_play_options){.position = {0, 5, 0}}));
}

static const mote_frame *run_tick(game *self) {
    self->tick++;
    aim_camera(self);
    for (int i = 0; i < HITS_A_TICK; i++) {
        mote_play_options hit = {
            .position = {player_x(self) + i * 0.5, 0, 0},
            .parameters = &(mote_parameter){"heat", {1, (float)i / HITS_A_TICK, 0}},
            .parameter_count = 1,
            .events = MOTE_EVENT_DEATH,
            .user = self,
        };
        CHECK(mote_play(self->world, self->effects[HIT], &hit));
    }
    mote_move(self->world, self->missile, &(mote_transform){.position = {player_x(self), 5, 0}});
    CHECK(mote_set_number(self->world, self->rain, "wind", (float)(self->tick % 10)) == MOTE_OK);
    CHECK(mote_world_step(self->world, 1.0 / TICKS_A_SECOND) == MOTE_OK);
    const mote_frame *frame = mote_world_draw(self->world, NULL);
    CHECK(frame);
    return frame;
}

static const mote_frame *run_second(game *self) {
    for (int i = 1; i < TICKS_A_SECOND; i++) run_tick(self);
    return run_tick(self);
}

static int count_records(const mote_frame *frame, mote_batch_kind kind) {
    int count = 0;
    for (int i = 0; i < frame->batch_count; i++) count += frame->batches[i].kind == kind ? frame->batches[i].count : 0;
    return count;
}

/* A hit lasts twelve and a half ticks, and then ends by itself. */
static void check_hits(game *self, const mote_frame *frame) {
    CHECK(mote_world_stats(self->world).instances == 12 * HITS_A_TICK + 2);
    CHECK(count_records(frame, MOTE_BATCH_SPRITES) == 12 * HITS_A_TICK * 12);
    int count = 0;
    const mote_event *deaths = mote_world_events(self->world, &count);
    CHECK(count == HITS_A_TICK * 12 && deaths[0].type == MOTE_EVENT_DEATH && deaths[0].user == self);
}

static void check_rain(game *self) {
    static float x[2000];
    mote_particles drops = {.count = 2000, .position = {x}};
    CHECK(mote_read_particles(self->world, self->rain, "drops", &drops) == MOTE_OK);
    CHECK(drops.count == 1000);
    for (int i = 0; i < drops.count; i++) CHECK(x[i] > player_x(self) - 10.01 && x[i] < player_x(self) + 10.01);
}

static void check_rewind(game *self) {
    game saved = *self;
    size_t size = mote_world_snapshot(self->world, NULL, 0);
    void *snapshot = malloc(size);
    CHECK(snapshot && mote_world_snapshot(self->world, snapshot, size) == size);

    const mote_frame *frame = run_second(self);
    size_t first_size = frame->size;
    void *first = malloc(first_size);
    CHECK(first);
    memcpy(first, frame->records, first_size);

    CHECK(mote_world_restore(self->world, snapshot, size, self->effects, EFFECTS) == MOTE_OK);
    *self = saved;
    frame = run_second(self);
    CHECK(frame->size == first_size && memcmp(frame->records, first, first_size) == 0);
    free(first);
    free(snapshot);
}

/* The trail outlives the missile, and then its id is harmless. */
static void check_impact(game *self) {
    CHECK(mote_count_particles(self->world, self->missile, "smoke") == 10 * SPEED / 2);
    CHECK(mote_stop(self->world, self->missile) == MOTE_OK);
    CHECK(count_records(run_tick(self), MOTE_BATCH_STRIPS) > 100);
    CHECK(count_records(run_second(self), MOTE_BATCH_STRIPS) == 0);
    CHECK(!mote_is_playing(self->world, self->missile));
    CHECK(mote_kill(self->world, self->missile) == MOTE_ERROR_ENDED);
}

int main(void) {
    game self = {0};
    start(&self);
    check_hits(&self, run_second(&self));
    check_rain(&self);
    check_rewind(&self);
    check_impact(&self);
    mote_world_destroy(self.world);
    for (int i = 0; i < EFFECTS; i++) mote_effect_release(self.effects[i]);
    return 0;
}
