/* The calls on a world as a whole. */
#include "base/axes.h"
#include "base/float_mode.h"
#include "sim/advance.h"
#include "sim/bodies.h"
#include "sim/failure.h"
#include "sim/gpu_link.h"
#include "sim/roster.h"
#include "sim/upkeep.h"

enum { DEFAULT_BUDGET = 1 << 24 };

mote_world *mote_world_create(const mote_world_options *given, mote_error *error) {
    mote_world_options options = given ? *given : (mote_world_options){0};
    const char *fault = options.budget < 0                        ? "a budget cannot be negative"
                        : (unsigned)options.axes > MOTE_AXES_Z_UP ? "those axes are unknown"
                        : !IS_CLEAR(options.reserved)             ? RESERVED_FAULT
                                                                  : NULL;
    if (fault) {
        mote_fail(error, MOTE_ERROR_ARGUMENT, "%s", fault);
        return NULL;
    }
    if (!mote_simd_name(options.simd)) {
        mote_fail(error, MOTE_ERROR_UNSUPPORTED, "this machine lacks that instruction set; its best is %s",
                  mote_simd_name(MOTE_SIMD_BEST));
        return NULL;
    }
    if (!options.budget) options.budget = DEFAULT_BUDGET;
    mote_world *world = mote_allocate_zeroed(&options.allocator, 1, sizeof *world);
    if (world) {
        world->options = options;
        world->lighting = mote_daylight(options.axes);
        world->saved = (saved_world){.quality = 1, .next_id = mote_first_id()};
        mote_viewpoint_from(MOTE_AXES_Y_UP, &(mote_camera){.position = {0, 0, 10}}, &world->saved.camera);
        mote_viewpoint_inputs(&world->saved.camera, world->shop.origin, world->shop.inputs);
        if (mote_workshop_start(&world->shop, &options)) return world;
    }
    mote_world_destroy(world);
    mote_fail_memory(error);
    return NULL;
}

/* Lets go of every array's spare room. */
static void trim_arrays(mote_world *world) {
    const mote_allocator *allocator = &world->shop.memory.allocator;
    array_trim(&world->shop.recycler.allocator, &world->roster, world->roster.count);
    array_trim(allocator, &world->troupes, world->troupes.count);
    array_trim(allocator, &world->told, world->told.count);
    array_trim(allocator, &world->untold, world->untold.count);
    array_trim(allocator, &world->active, (size_t)world->playing);
    array_free(allocator, &world->asked);
    array_free(allocator, &world->firings);
    array_free(allocator, &world->sorting);
    array_free(allocator, &world->holders);
}

void mote_world_destroy(mote_world *world) {
    if (!world) return;
    mote_allocator allocator = world->options.allocator;
    if (world->gpu) world->gpu->destroy(world);
    if (world->drawer) world->free_drawer(world->drawer);
    EACH_INSTANCE(owner, world) mote_end_instance(world, owner);
    world->roster.count = world->told.count = world->untold.count = 0;
    trim_arrays(world);
    mote_free_scene(world);
    mote_effect_release(world->scenery.effect);
    mote_workshop_free(&world->shop);
    mote_free(&allocator, world);
}

const mote_error *mote_world_error(const mote_world *world) {
    static const mote_error no_world = {MOTE_ERROR_ARGUMENT, .message = "the world is NULL"};
    return world ? &world->error : &no_world;
}

mote_status mote_world_set_camera(mote_world *world, const mote_camera *camera) {
    const char *fault =
        world && camera ? mote_viewpoint_from(world->options.axes, camera, &world->saved.camera) : "the camera is NULL";
    if (fault || !world) return mote_world_fail(world, MOTE_ERROR_ARGUMENT, "%s", fault);
    world->saved.has_camera = true;
    mote_viewpoint_inputs(&world->saved.camera, world->shop.origin, world->shop.inputs);
    return MOTE_OK;
}

mote_status mote_world_set_origin(mote_world *world, const double origin[3]) {
    if (!world || !origin || !mote_is_place(origin)) {
        return mote_world_fail(world, MOTE_ERROR_ARGUMENT, "an origin must be finite, and within 1e15 of zero");
    }
    double own[3], shift[3];
    from_host_axes(world->options.axes, origin, own);
    EACH_AXIS(axis) shift[axis] = world->shop.origin[axis] - own[axis];
    if (dot3(shift, shift) == 0) return MOTE_OK;
    memcpy(world->shop.origin, own, sizeof own);
    mote_viewpoint_inputs(&world->saved.camera, own, world->shop.inputs);
    mote_place_bodies(world);
    EACH_INSTANCE(owner, world) {
        mote_pose_inputs(&owner->around.at, own, owner->around.inputs);
        if (owner->troupe->sweeps) mote_sweep_shift(sweep_of(owner));
        owner->restless_steps = RESTLESS_STEPS;
        EACH_EMITTER(state, owner) mote_store_shift(&state->particles, shift);
    }
    to_host_axes(world->options.axes, shift, shift);
    for (size_t i = 0; i < world->told.count + world->untold.count; i++) {
        mote_event *event = i < world->told.count ? &world->told.items[i] : &world->untold.items[i - world->told.count];
        EACH_AXIS(axis) event->position[axis] = (float)(event->position[axis] + shift[axis]);
    }
    return MOTE_OK;
}

void mote_world_origin(const mote_world *world, double origin[3]) {
    if (world && origin) to_host_axes(world->options.axes, world->shop.origin, origin);
}

/* After a peak has passed, moves what is left into as little memory as it needs. */
static void give_back_memory(mote_world *world) {
    workshop *shop = &world->shop;
    size_t needed = shop->slabs.peak + shop->recycler.used + world->told.count * sizeof(mote_event);
    shop->slabs.peak = shop->slabs.used;
    if (!tide_has_gone_out(&world->tide, needed, world->age) || !ledger_can_give_back(&shop->memory)) return;
    mote_slabs_trim(&shop->slabs, true);
    for (size_t i = 0; i < world->troupes.count; i++) {
        troupe *each = world->troupes.items[i];
        for (int k = 0; k < each->effect->info.emitter_count; k++) mote_store_repack(&each->stores[k]);
    }
    trim_arrays(world);
    mote_workshop_trim(shop);
    shop->memory.has_run_out = false; /* whatever could not be moved is as good where it is */
}

/* The host may have freed what the `user` of a killed instance points to, so its events are never told. */
static void forget_killed_events(mote_world *world) {
    size_t kept = 0;
    for (size_t i = 0; i < world->untold.count; i++) {
        const mote_event *event = &world->untold.items[i];
        if (mote_find_instance(world, event->instance)) memmove(&world->untold.items[kept++], event, sizeof *event);
    }
    world->untold.count = kept;
}

mote_status mote_world_step(mote_world *world, double dt) {
    if (!world || !(dt >= 0 && dt <= DBL_MAX)) {
        return mote_world_fail(world, MOTE_ERROR_ARGUMENT, "a step must be a finite number of seconds, and at least 0");
    }
    forget_killed_events(world);
    float_mode host = enter_standard_floats();
    if (world->needs_upkeep) mote_do_upkeep(world, dt);
    mote_step_instances(world, dt);
    mote_status on_gpu = world->gpu ? world->gpu->catch_up(world) : MOTE_OK;
    leave_standard_floats(host);
    event_list emptied = {world->told.items, 0, world->told.capacity};
    world->told = world->untold;
    world->untold = emptied;
    if (world->has_lost_events)
        mote_world_warn(world, "a step had more events than its budget allows; the last are not told");
    world->has_lost_events = false;
    world->age += MIN(dt, 1);
    mote_status status = mote_world_check_memory(world);
    give_back_memory(world);
    return status == MOTE_OK ? on_gpu : status;
}

const mote_event *mote_world_events(const mote_world *world, int *count) {
    if (count) *count = world ? (int)world->told.count : 0;
    return world ? world->told.items : NULL;
}

mote_stats mote_world_stats(const mote_world *world) {
    if (!world) return (mote_stats){0};
    return (mote_stats){world->playing,           world->shop.living, world->saved.born,
                        world->saved.dropped,     world->drawn,       world->culled,
                        world->shop.memory.bytes, world->frame_bytes, world->saved.displaced};
}
