/* Snapshots: a header, the world, its scene, each playing instance with its particles, the untold events, and a
 * checksum of all that. Whatever could make the engine index out of bounds or loop without end is checked as it is
 * read, even with a right checksum. */
#include "base/hash.h"
#include "sim/advance.h"
#include "sim/bodies.h"
#include "sim/controls.h"
#include "sim/failure.h"
#include "sim/roster.h"
#include "sim/upkeep.h"

/* Raise it when the layout changes within a version. */
enum { LAYOUT = 7 };

typedef struct {
    char magic[8];
    uint64_t release; /* a hash of the version, and of the sizes of what follows */
    uint32_t axes, instances;
    uint64_t events;
    double origin[3];
    saved_world saved;
} snapshot_header;

static snapshot_header header_for(const mote_world *world) {
    const uint64_t sizes[] = {LAYOUT, sizeof(saved_world), INSTANCE_INPUTS, EMITTER_INPUTS, sizeof(mote_event)};
    uint64_t release = hash_bytes(hash_bytes(0, MOTE_VERSION, sizeof MOTE_VERSION), sizes, sizeof sizes);
    const double *origin = world->shop.origin;
    return (snapshot_header){"motesnap",          release,
                             world->options.axes, (uint32_t)world->playing,
                             world->untold.count, {origin[0], origin[1], origin[2]},
                             world->saved};
}

static bool is_pose(const pose *p) {
    return mote_is_place(p->position) && is_within(fabs(p->scale), SMALLEST_SCALE, LARGEST_SCALE) &&
           is_within(dot3(p->rotation, p->rotation) + p->rotation[3] * p->rotation[3], 0.99, 1.01);
}

static bool is_sound_instance(const instance *owner) {
    const surroundings *around = &owner->around;
    bool is_sound = is_pose(&around->at) && is_pose(&owner->goal) && is_within(around->clock, 0, 2 * LATEST_TIME) &&
                    is_within(owner->clock_error, -1e-6, 1e-6) && is_within(owner->clock_zero, 0, around->clock) &&
                    is_within(owner->time_scale, 0, DBL_MAX);
    for (int i = 0; i < around->parameter_numbers; i++) {
        const mote_parameter_info *of = &owner->troupe->effect->parameters[i / 3];
        is_sound = is_sound && is_finite(around->parameters[i]) &&
                   is_within(around->parameters[i], of->min[i % 3], of->max[i % 3]);
    }
    for (int i = 0; i < INSTANCE_INPUTS; i++) is_sound = is_sound && is_finite(around->inputs[i]);
    return is_sound;
}

/* A schedule that is behind the clock would catch up one cycle, or one firing, at a time. */
static bool is_sound_schedule(const instance *owner, const emitter_state *state) {
    const emission *emit = &emitter_of(state)->emit;
    const schedule *plan = &state->plan;
    double start =
        plan->origin + (plan->cycle > plan->origin_cycle ? (plan->cycle - plan->origin_cycle) * plan->duration : 0);
    double behind = owner->around.clock - 1 - start;
    bool is_running = !owner->has_stopped_emitting && (emit->flows || emit->burst_count || plan->next_due < INFINITY);
    bool is_sound = is_within(plan->owed, -1, 1) && is_within(plan->rate, -1, FLT_MAX) && plan->origin >= 0 &&
                    is_within(plan->origin_cycle, 0, 1e14) && is_within(plan->cycle, plan->origin_cycle, 1e14) &&
                    plan->duration >= (emit->loop ? SHORTEST_PERIOD : 0) &&
                    (!is_running || !emit->loop || behind < plan->duration);
    for (const burst_clock *b = state->bursts; b < state->bursts + emit->burst_count; b++) {
        double next = b->first + b->fired * b->interval;
        is_sound = is_sound && b->time >= 0 && b->interval >= SHORTEST_PERIOD * 0.999 &&
                   is_within(b->fired, 0, MAX_COUNT) && b->repeat <= MAX_COUNT && b->count <= MAX_COUNT &&
                   (!is_running || b->fired >= b->count ||
                    (next > behind && next >= -1 && plan->next_due <= start + next + 1));
    }
    return is_sound && (!is_running || !emit->loop || plan->next_due <= start + plan->duration + 1);
}

static void archive_controls(archive *a, instance *owner) {
    mote_controls *of = &owner->controls;
    float *const numbers[] = {of->tint,     of->tint + 1,   of->tint + 2, &of->opacity,
                              &of->quality, &of->thin_from, &of->thin_to, &of->sleep_after};
    double *const times[] = {&owner->began, &owner->fade, &owner->fade_rate, &owner->unseen_for};
    uint8_t *const flags[] = {&owner->pauses, &owner->sight, &owner->events, &owner->any_events};
    for (int i = 0; i < COUNT_OF(numbers); i++) archive_value(a, *numbers[i]);
    for (int i = 0; i < COUNT_OF(times); i++) archive_value(a, *times[i]);
    for (int i = 0; i < COUNT_OF(flags); i++) archive_value(a, *flags[i]);
    archive_flag(a, &of->hidden);
    archive_value(a, of->priority);
    archive_value(a, of->groups);
    if (!a->from) return;
    archive_is_sound(a, !mote_controls_fault(of) && owner->any_events <= PARTICLE_EVENTS &&
                            is_within(owner->fade, 0, 1) && is_within(owner->fade_rate, 0, DBL_MAX) &&
                            is_within(owner->began, 0, owner->around.clock));
    mote_apply_look(owner);
}

static void archive_detail(archive *a, emitter_state *state) {
    emitter_detail *of = &state->detail;
    archive_value(a, *of);
    archive_flag(a, &state->is_off);
    archive_value(a, state->particles.told);
    archive_is_sound(a, is_within(of->quality, 0, 1) && is_within(of->settled_at, 0, 1) &&
                            is_within(of->lasting, 0, DBL_MAX) && is_within(of->wanted, 0, DBL_MAX) &&
                            is_within(of->standing, 0, DBL_MAX));
}

static void archive_instance(archive *a, instance *owner) {
    surroundings *around = &owner->around;
    bool *const flags[] = {&owner->is_moving,   &owner->is_persistent,      &owner->has_stopped_emitting,
                           &owner->has_changed, &owner->has_new_parameters, &around->is_stopped};
    double *const times[] = {&around->clock, &owner->clock_error, &owner->clock_zero, &owner->time_scale,
                             &owner->quiet_since};
    for (int i = 0; i < COUNT_OF(flags); i++) archive_flag(a, flags[i]);
    for (int i = 0; i < COUNT_OF(times); i++) archive_value(a, *times[i]);
    archive_value(a, owner->layer);
    archive_value(a, owner->seed);
    archive_value(a, owner->born);
    archive_value(a, owner->dropped);
    archive_value(a, owner->goal);
    archive_value(a, owner->start_velocity);
    archive_value(a, owner->awaited);
    archive_value(a, around->at);
    archive_value(a, around->teleports);
    archive_value(a, around->inputs);
    archive_value(a, around->user);
    archive_bytes(a, around->parameters, (size_t)around->parameter_numbers * sizeof(float));
    if (owner->troupe->sweeps) archive_bytes(a, around->sweep, sweep_floats(around->parameter_numbers) * sizeof(float));
    if (a->from) archive_is_sound(a, is_sound_instance(owner));
    archive_controls(a, owner);
    EACH_EMITTER(state, owner) {
        archive_detail(a, state);
        archive_value(a, state->plan);
        archive_bytes(a, state->bursts, (size_t)emitter_of(state)->emit.burst_count * sizeof *state->bursts);
        if (a->from) archive_is_sound(a, is_sound_schedule(owner, state));
        mote_store_archive(&state->particles, a);
    }
}

/* With no bytes, it only measures. */
static size_t write_world(const mote_world *world, char *bytes) {
    archive a = {.to = bytes};
    snapshot_header header = header_for(world);
    archive_value(&a, header);
    mote_write_scene(world, &a);
    EACH_INSTANCE(owner, world) {
        archive_value(&a, owner->id);
        archive_value(&a, owner->troupe->effect->hash);
        archive_instance(&a, owner);
    }
    archive_bytes(&a, world->untold.items, world->untold.count * sizeof(mote_event));
    uint64_t checksum = bytes ? hash_bytes(0, bytes, a.at) : 0;
    archive_value(&a, checksum);
    return a.at;
}

size_t mote_world_snapshot(const mote_world *world, void *bytes, size_t capacity) {
    if (!world) return 0;
    EACH_INSTANCE(owner, world) {
        if (!owner->why_on_cpu) return 0;
    }
    size_t size = write_world(world, NULL);
    return bytes && size <= capacity ? write_world(world, bytes) : size;
}

/* The new instances are built beside the old ones, and whichever are not wanted in the end are freed. */
typedef struct {
    archive bytes;
    mote_world *world;
    mote_effect *const *effects;
    int effect_count;
    roster made;
    int64_t spent_before;
} restoration;

/* Two effects may differ only in their host's modules, so the one that the instance plays now comes first. */
static mote_effect *find_effect(const restoration *r, mote_instance id, uint64_t hash) {
    const instance *present = mote_find_instance(r->world, id);
    if (present && present->troupe->effect->hash == hash) return present->troupe->effect;
    for (int i = 0; r->effects && i < r->effect_count; i++) {
        if (r->effects[i] && r->effects[i]->hash == hash) return r->effects[i];
    }
    for (size_t i = 0; i < r->world->troupes.count; i++) {
        if (r->world->troupes.items[i]->effect->hash == hash) return r->world->troupes.items[i]->effect;
    }
    return NULL;
}

static void read_instance(restoration *r, mote_instance next_id) {
    archive *a = &r->bytes;
    mote_world *world = r->world;
    mote_instance id = 0, last = r->made.count ? r->made.items[r->made.count - 1].id : 0;
    uint64_t hash = 0;
    if (!archive_value(a, id) || !archive_value(a, hash) || !archive_is_sound(a, id > last && id < next_id)) return;
    mote_effect *effect = find_effect(r, id, hash);
    if (!archive_require(a, effect != NULL, MOTE_ERROR_INPUT,
                         "the snapshot plays an effect that was not given, or that has changed"))
        return;
    instance *made = array_reserve(&world->shop.recycler.allocator, &r->made, r->made.count + 1)
                         ? mote_make_instance(world, effect)
                         : NULL;
    if (!archive_has_memory(a, made != NULL)) return;
    r->made.items[r->made.count++] = (roster_entry){id, made};
    made->id = id;
    made->restless_steps = RESTLESS_STEPS;
    archive_instance(a, made);
    archive_require(a, world->shop.spent - r->spent_before <= world->options.budget, MOTE_ERROR_INPUT,
                    "the snapshot has more particles than this world's budget");
}

static bool read_header(archive *a, const mote_world *world, snapshot_header *header) {
    snapshot_header own = header_for(world);
    uint64_t checksum = 0;
    size_t known = offsetof(snapshot_header, axes); /* what every release begins with */
    bool is_snapshot =
        a->from && a->size >= known + sizeof checksum && memcmp(a->from, own.magic, sizeof own.magic) == 0;
    if (!archive_require(a, is_snapshot, MOTE_ERROR_INPUT, "these bytes are not a snapshot")) return false;
    a->size -= sizeof checksum;
    memcpy(&checksum, a->from + a->size, sizeof checksum);
    return archive_is_sound(a, checksum == hash_bytes(0, a->from, a->size)) &&
           archive_require(a, memcmp(a->from, &own, known) == 0, MOTE_ERROR_INPUT,
                           "the snapshot is from another release of Mote") &&
           archive_value(a, *header) &&
           archive_require(a, header->axes == own.axes, MOTE_ERROR_INPUT,
                           "the snapshot is from a world with other axes") &&
           archive_is_sound(a, mote_is_place(header->origin) && mote_is_place(header->saved.camera.position) &&
                                   is_within(header->saved.quality, 0, 1) && header->saved.next_id > 0 &&
                                   header->saved.next_id < UINT64_MAX - UINT32_MAX);
}

static void free_roster(mote_world *world, roster *list) {
    for (size_t i = 0; i < list->count; i++) {
        if (list->items[i].playing) mote_free_instance(world, list->items[i].playing);
    }
    array_free(&world->shop.recycler.allocator, list);
}

mote_status mote_world_restore(mote_world *world, const void *bytes, size_t size, mote_effect *const *effects,
                               int effect_count) {
    if (!world) return MOTE_ERROR_ARGUMENT;
    restoration r = {{.from = bytes, .size = size}, world, effects, effect_count, .spent_before = world->shop.spent};
    archive *a = &r.bytes;
    snapshot_header header;
    if (!read_header(a, world, &header)) return mote_world_fail(world, a->status, "%s", a->fault);
    world_scene scene = {0};
    mote_read_scene(world, a, &scene);
    for (uint32_t i = 0; i < header.instances && !a->fault; i++) read_instance(&r, header.saved.next_id);
    size_t left = a->size - a->at;
    if (!archive_is_sound(a, left % sizeof(mote_event) == 0 && left / sizeof(mote_event) == header.events) ||
        !archive_has_memory(a, world_reserve(world, &world->untold, left / sizeof(mote_event)) &&
                                   world_reserve(world, &world->active, r.made.count))) {
        free_roster(world, &r.made);
        mote_end_reading_scene(world, &scene, false);
        world->shop.memory.has_run_out = false;
        return mote_world_fail(world, a->status, "%s", a->fault);
    }
    free_roster(world, &world->roster);
    world->roster = r.made;
    world->playing = (int)r.made.count;
    world->saved = header.saved;
    world->needs_upkeep = true;
    world->told.count = 0;
    world->untold.count = (size_t)header.events;
    archive_bytes(a, world->untold.items, left);
    memcpy(world->shop.origin, header.origin, sizeof header.origin);
    mote_viewpoint_inputs(&world->saved.camera, world->shop.origin, world->shop.inputs);
    mote_end_reading_scene(world, &scene, true);
    return MOTE_OK;
}
