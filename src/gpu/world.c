/* Giving a world a GPU, and the calls that only make sense with one. */
#include "gpu/cohorts.h"
#include "gpu/fitness.h"
#include "gpu/frames.h"
#include "gpu/part.h"
#include "gpu/reports.h"
#include "gpu/shaders.h"
#include "sim/advance.h"
#include "sim/budget.h"
#include "sim/failure.h"
#include "sim/roster.h"

#define REFUSED_SHADER "the GPU's driver refused one of its shaders"

static const char *place(mote_world *world, instance *owner) {
    device *dev = device_of(world);
    troupe *of = owner->troupe;
    const char *reason = mote_gpu_obstacle(dev, of->effect);
    if (!reason && owner->simulate == MOTE_SIMULATE_AUTO) reason = mote_gpu_drawback(world, owner);
    if (reason) return reason;
    mote_error error;
    if (!mote_gpu_compile_effect(dev, of->effect, of->stores, owner->any_events, false, &error)) {
        mote_world_warn(world, error.message);
        return REFUSED_SHADER;
    }
    bool has_room = true;
    EACH_EMITTER(state, owner) has_room = has_room && mote_gpu_join(dev, owner, &state->particles);
    if (has_room) return NULL;
    EACH_EMITTER(state, owner) mote_store_leave(&state->particles);
    return "memory has run out";
}

static void end_part(mote_world *world) {
    device *dev = device_of(world);
    mote_gpu_ask_for_report(dev, true);
    mote_gpu_collect(dev, waits_always(dev));
}

/* Instances on the CPU may have taken room that the GPU had already given to children. Only particles that are known to
 * be there count, so that a high guess removes none. */
static void settle_budget(device *dev) {
    mote_world *world = dev->world;
    int64_t guessed = dev->use.likely - dev->use.known;
    world->shop.spent -= guessed;
    mote_keep_to_budget(world);
    world->shop.spent += guessed;
}

static mote_status catch_up(mote_world *world) {
    device *dev = device_of(world);
    mote_gpu_ask_for_report(dev, false);
    mote_gpu_collect(dev, waits_always(dev));
    dev->catch_ups++, dev->is_far_ahead = false;
    settle_budget(dev);
    mote_gpu_forget_shaders(dev, false);
    bool had_run_out = dev->has_run_out;
    dev->has_run_out = false;
    if (had_run_out && !dev->has_failed) return mote_world_fail(world, MOTE_ERROR_MEMORY, "the GPU is out of memory");
    if (!dev->has_failed || !dev->cohorts.count) return MOTE_OK;
    EACH_INSTANCE(owner, world) {
        if (!owner->why_on_cpu) mote_finish_instance(world, owner);
    }
    return mote_world_fail(world, dev->failure.status, "%s", dev->failure.message);
}

static void free_device(device *dev) {
    mote_gpu_free_frame(dev);
    mote_gpu_forget_shaders(dev, true);
    mote_gpu_close(dev);
    mote_gpu_forget_readings(dev, NULL);
    array_free(dev->allocator, &dev->cohorts);
    mote_free(dev->allocator, dev);
}

static void destroy(mote_world *world) {
    mote_gpu back = device_of(world)->back;
    EACH_INSTANCE(owner, world) {
        if (!owner->why_on_cpu) mote_end_instance(world, owner);
    }
    free_device(device_of(world));
    world->gpu = NULL;
    back.release(back.user);
}

static const char *back_end_fault(const mote_gpu *gpu) {
    if (!gpu->make_buffer || !gpu->make_shader || !gpu->run || !gpu->collect || !gpu->describe_draw || !gpu->release)
        return "a GPU needs all its functions";
    if ((unsigned)gpu->language > MOTE_LANGUAGE_WGSL || gpu->language == MOTE_LANGUAGE_VULKAN)
        return "a GPU's language must be GLSL, GLSL ES or WGSL";
    if (gpu->largest_buffer < 1 << 20) return "a GPU needs buffers of at least 1 MiB";
    return IS_CLEAR(gpu->reserved) ? NULL : RESERVED_FAULT;
}

mote_status mote_world_set_gpu(mote_world *world, const mote_gpu *gpu) {
    static const gpu_link link = {place,
                                  mote_gpu_take_part,
                                  end_part,
                                  catch_up,
                                  destroy,
                                  mote_gpu_start_frame,
                                  mote_gpu_draw,
                                  mote_gpu_sort_layer,
                                  mote_gpu_draw_slice,
                                  mote_gpu_read_lights,
                                  mote_gpu_end_frame};
    const char *fault = gpu ? back_end_fault(gpu) : NULL;
    if (!world || fault) return mote_world_fail(world, MOTE_ERROR_ARGUMENT, "%s", fault);
    if (world->gpu) destroy(world);
    if (!gpu) return MOTE_OK;
    device *dev = mote_allocate(&world->shop.memory.allocator, sizeof *dev);
    if (!dev) return mote_world_check_memory(world);
    *dev = (device){link, *gpu, world, &world->shop.memory.allocator,
                    (uint32_t)MIN(gpu->largest_buffer / 4, (1U << 29) - 4) / 4 * 4};
    mote_gpu_open(dev);
    mote_gpu_compile_chores(dev);
    if (!dev->has_failed) {
        world->gpu = &dev->link;
        return MOTE_OK;
    }
    mote_error failure = dev->failure;
    free_device(dev);
    world->shop.memory.has_run_out = false;
    return mote_world_fail(world, failure.status, "%s", failure.message);
}

mote_status mote_world_prepare_gpu(mote_world *world, mote_effect *effect) {
    if (!world || !effect) return mote_world_fail(world, MOTE_ERROR_ARGUMENT, "the effect is NULL");
    device *dev = device_of(world);
    const char *reason = dev ? mote_gpu_obstacle(dev, effect) : NO_GPU;
    if (reason || !dev) return mote_world_fail(world, MOTE_ERROR_UNSUPPORTED, CANNOT_PLAY_ON_GPU, reason);
    store *stores = mote_allocate_zeroed(dev->allocator, (size_t)effect->info.emitter_count + 1, sizeof *stores);
    if (!stores) return mote_world_check_memory(world);
    mote_error error;
    mote_stores_open(stores, &world->shop, effect);
    bool is_compiled = mote_gpu_compile_effect(dev, effect, stores, 0, true, &error);
    mote_free(dev->allocator, stores);
    world->shop.memory.has_run_out = false;
    return is_compiled ? MOTE_OK : mote_world_fail(world, error.status, "%s", error.message);
}

mote_status mote_world_wait(mote_world *world) {
    if (!world || !world->gpu) return world ? MOTE_OK : MOTE_ERROR_ARGUMENT;
    device *dev = device_of(world);
    size_t first = world->untold.count;
    dev->has_news = dev->has_news || (dev->back.can_wait && dev->cohorts.count); /* so that frames are waited for too */
    mote_gpu_ask_for_report(dev, false);
    bool has_all = mote_gpu_collect(dev, true);
    mote_status status = catch_up(world);
    size_t count = world->untold.count - first;
    if (count && world_reserve(world, &world->told, world->told.count + count)) {
        memcpy(world->told.items + world->told.count, world->untold.items + first, count * sizeof(mote_event));
        world->told.count += count, world->untold.count = first;
    }
    if (status != MOTE_OK) return status;
    if (!has_all && !dev->has_failed)
        return mote_world_fail(world, MOTE_ERROR_UNSUPPORTED, "this GPU cannot be waited for");
    return mote_world_check_memory(world);
}
