/* The calls on a world as a whole. */
#include "sim/step.h"

enum { DEFAULT_BUDGET = 1 << 24 };

mote_status mote_world_fail(mote_world *world, mote_status status, const char *format, ...) {
    if (!world) return status;
    va_list arguments;
    va_start(arguments, format);
    mote_error_format(&world->error, status, (mote_place){0}, format, arguments);
    va_end(arguments);
    if (world->options.report) world->options.report(world->options.user, &world->error);
    return status;
}

void mote_world_warn(const mote_world *world, const char *message) {
    mote_error warning;
    mote_fail(&warning, MOTE_OK, "%s", message);
    if (world->options.report) world->options.report(world->options.user, &warning);
}

mote_status mote_world_check_memory(mote_world *world) {
    if (!atomic_swap(&world->ran_out_of_memory, 0)) return MOTE_OK;
    return mote_world_fail(world, MOTE_ERROR_MEMORY, "out of memory");
}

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
        world->kernels = mote_kernels_for(simd_resolve(options.simd));
        world->pool.allocator = &world->options.allocator;
        world->saved.quality = 1;
        mote_viewpoint_from(MOTE_AXES_Y_UP, &(mote_camera){.position = {0, 0, 10}}, &world->saved.camera);
        mote_viewpoint_inputs(&world->saved.camera, world->saved.origin, world->inputs);
        if (mote_workers_create(world)) return world;
    }
    mote_world_destroy(world);
    mote_fail_memory(error);
    return NULL;
}

void mote_world_destroy(mote_world *world) {
    if (!world) return;
    mote_allocator allocator = world->options.allocator;
    if (world->free_drawer) world->free_drawer(world);
    mote_free_slots(world, world->instances.items, world->instances.count);
    mote_workers_free(world);
    mote_pool_free(&world->pool);
    void *blocks[] = {world->order.items,
                      world->told.items,
                      world->untold.items,
                      world->active.items,
                      world->page_jobs.items,
                      world->runs.items,
                      world->pieces.items,
                      world->birth_jobs.items,
                      world->firings.items,
                      world->sorting.items,
                      world->log.list.items,
                      world->log.values.items,
                      world};
    for (int i = 0; i < COUNT_OF(blocks); i++) mote_free(&allocator, blocks[i]);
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
    mote_viewpoint_inputs(&world->saved.camera, world->saved.origin, world->inputs);
    return MOTE_OK;
}

static void shift_particles(emitter_state *state, const double shift[3]) {
    const emitter *rules = state->rules;
    EACH_PAGE(each, state) {
        for (int k = 0; k < 3 * (1 + rules->trail_samples); k++) {
            float *column = page_column(each, k < 3 ? COLUMN_POSITION + k : rules->trail_column + k - 3);
            for (int lane = 0; lane < each->count; lane++) column[lane] = (float)(column[lane] + shift[k % 3]);
        }
    }
}

mote_status mote_world_set_origin(mote_world *world, const double origin[3]) {
    if (!world || !origin || !mote_is_place(origin)) {
        return mote_world_fail(world, MOTE_ERROR_ARGUMENT, "an origin must be finite, and within 1e15 of zero");
    }
    double own[3], shift[3];
    from_host_axes(world->options.axes, origin, own);
    EACH_AXIS(axis) shift[axis] = world->saved.origin[axis] - own[axis];
    if (dot3(shift, shift) == 0) return MOTE_OK;
    memcpy(world->saved.origin, own, sizeof own);
    mote_viewpoint_inputs(&world->saved.camera, own, world->inputs);
    for (size_t i = 0; i < world->listed; i++) {
        instance *owner = listed_instance(world, i);
        if (!owner) continue;
        mote_pose_inputs(&owner->saved.at, own, owner->saved.inputs);
        mote_sweep_shift(sweep_of(owner));
        EACH_EMITTER(state, owner) {
            if (!state->rules->is_local) shift_particles(state, shift);
        }
    }
    to_host_axes(world->options.axes, shift, shift);
    for (size_t i = 0; i < world->told.count + world->untold.count; i++) {
        mote_event *event = i < world->told.count ? &world->told.items[i] : &world->untold.items[i - world->told.count];
        EACH_AXIS(axis) event->position[axis] = (float)(event->position[axis] + shift[axis]);
    }
    return MOTE_OK;
}

void mote_world_origin(const mote_world *world, double origin[3]) {
    if (world && origin) to_host_axes(world->options.axes, world->saved.origin, origin);
}

mote_status mote_world_set_quality(mote_world *world, float quality) {
    if (!world || !(quality >= 0 && quality <= 1))
        return mote_world_fail(world, MOTE_ERROR_ARGUMENT, "a quality must be from 0 to 1");
    world->saved.quality = quality;
    return MOTE_OK;
}

mote_status mote_world_step(mote_world *world, double dt) {
    if (!world || !(dt >= 0 && dt <= DBL_MAX)) {
        return mote_world_fail(world, MOTE_ERROR_ARGUMENT, "a step must be a finite number of seconds, and at least 0");
    }
    mote_step_instances(world, dt);
    event_list emptied = {world->told.items, 0, world->told.capacity};
    world->told = world->untold;
    world->untold = emptied;
    return mote_world_check_memory(world);
}

const mote_event *mote_world_events(const mote_world *world, int *count) {
    if (count) *count = world ? (int)world->told.count : 0;
    return world ? world->told.items : NULL;
}

mote_stats mote_world_stats(const mote_world *world) {
    if (!world) return (mote_stats){0};
    size_t bytes = world->pool.bytes + world->instances.capacity * sizeof(instance);
    for (size_t i = 0; i < world->instances.count; i++) {
        const instance *slot = &world->instances.items[i];
        bytes += slot->emitters.capacity * sizeof(emitter_state) + slot->parameters.capacity * sizeof(float);
        for (size_t k = 0; k < slot->emitters.capacity; k++)
            bytes += slot->emitters.items[k].pages.capacity * sizeof(page);
    }
    return (mote_stats){world->playing, world->living, world->saved.born, world->saved.dropped, world->drawn,
                        world->culled,  bytes,         world->frame_bytes};
}
