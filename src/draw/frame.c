/* Making a frame: list what shows, count its records, find each run of them its place, and have the stores write them.
 */
#include "base/axes.h"
#include "base/float_mode.h"
#include "draw/batches.h"
#include "draw/lights.h"
#include "draw/order.h"
#include "sim/failure.h"

static void release_effects(drawer *d) {
    while (d->effects.count > 0) mote_effect_release(d->effects.items[--d->effects.count]);
}

static void free_arrays(drawer *d) {
    const mote_allocator *allocator = &d->memory.allocator;
    mote_records_free(&d->writer);
    array_free(allocator, &d->effects);
    array_free(allocator, &d->materials);
    array_free(allocator, &d->batches);
    array_free(allocator, &d->records);
    array_free(allocator, &d->unsorted);
    array_free(allocator, &d->visible);
    array_free(allocator, &d->by_depth);
    array_free(allocator, &d->forms);
    array_free(allocator, &d->items);
    array_free(allocator, &d->sorting);
    array_free(allocator, &d->sorted);
    array_free(allocator, &d->group_depths);
    array_free(allocator, &d->gpu_lights);
    array_free(allocator, &d->light_requests);
    array_free(allocator, &d->light_records);
    array_free(allocator, &d->lights);
}

static void free_drawer(drawer *d) {
    release_effects(d);
    free_arrays(d);
    mote_free(&d->world->options.allocator, d);
}

static drawer *drawer_of(mote_world *world) {
    if (world->drawer) return world->drawer;
    drawer *d = mote_allocate_zeroed(&world->options.allocator, 1, sizeof *d);
    if (!d) return NULL;
    d->world = world;
    mote_ledger_start(&d->memory, world->options.allocator);
    d->writer = (record_writer){&world->shop, &d->memory.allocator, world->options.axes, &d->frame.view};
    world->free_drawer = free_drawer;
    return world->drawer = d;
}

/* Lets go of the last frame, and of its memory too if frames have long been much smaller than they once were. */
static void end_frame(drawer *d) {
    size_t needed = d->frame.size + d->items.count * (sizeof(draw_item) + sizeof(span_job));
    release_effects(d);
    if (tide_has_gone_out(&d->tide, needed, d->world->age) && ledger_can_give_back(&d->memory)) free_arrays(d);
    d->frame = (mote_frame){0};
    d->batches.count = 0;
    d->memory.has_run_out = false;
    d->world->drawn = 0;
}

static mote_view view_of(const mote_world *world, const viewpoint *camera) {
    const float *inputs = world->shop.inputs;
    mote_view view = {
        .parallel = camera->is_parallel,
        .z_up = world->options.axes == MOTE_AXES_Z_UP,
        .half_height = inputs[WORLD_CAMERA_HALF_HEIGHT],
        .aspect = inputs[WORLD_CAMERA_ASPECT],
        .near_plane = (float)camera->near_plane,
        .far_plane = (float)camera->far_plane,
    };
    float *const vectors[] = {view.position, view.right, view.up, view.forward};
    for (size_t i = 0; i < 4; i++)
        floats_to_host_axes(world->options.axes, inputs + WORLD_CAMERA_POSITION + 3 * i, vectors[i]);
    floats_to_host_axes(world->options.axes, inputs + WORLD_ORIGIN, view.origin);
    return view;
}

static void *own_buffer(void *user, size_t size) {
    drawer *d = user;
    return drawer_reserve(d, &d->records, size) ? d->records.items : NULL;
}

/* Returns false if the frame would be too large. */
static bool make_frame(drawer *d, bool culls, mote_buffer_source *source, void *user) {
    mote_world *world = d->world;
    d->frame.view = view_of(world, &d->camera);
    mote_list_items(d, culls);
    mote_request_lights(d);
    mote_records_start(&d->writer);
    for (size_t i = 0; i < world->troupes.count; i++) {
        troupe *of = world->troupes.items[i];
        for (int k = 0; k < of->effect->info.emitter_count; k++) mote_records_add(&d->writer, &of->stores[k]);
    }
    if (!mote_records_count(&d->writer)) return false;
    mote_light_frame(d, culls);
    if (!d->memory.has_run_out) mote_make_batches(d, source, user);
    d->frame.batches = d->batches.items;
    d->frame.batch_count = (int)d->batches.count;
    return true;
}

const mote_frame *mote_world_draw_into(mote_world *world, const mote_camera *camera, mote_buffer_source *source,
                                       void *user) {
    if (!world) return NULL;
    viewpoint eye = world->saved.camera;
    const char *fault = camera ? mote_viewpoint_from(world->options.axes, camera, &eye) : NULL;
    drawer *d = fault ? NULL : drawer_of(world);
    if (!d) {
        mote_world_fail(world, fault ? MOTE_ERROR_ARGUMENT : MOTE_ERROR_MEMORY, "%s", fault ? fault : "out of memory");
        return NULL;
    }
    end_frame(d);
    d->camera = eye;
    /* Programs see this camera while the frame is made. */
    mote_viewpoint_inputs(&eye, world->shop.origin, world->shop.inputs);
    float_mode host = enter_standard_floats();
    if (world->gpu) world->gpu->start_frame(d);
    bool fits = make_frame(d, camera || world->saved.has_camera, source ? source : own_buffer, source ? user : d);
    fault = world->gpu ? world->gpu->end_frame(d) : NULL;
    leave_standard_floats(host);
    mote_viewpoint_inputs(&world->saved.camera, world->shop.origin, world->shop.inputs);
    world->frame_bytes = d->memory.bytes;
    if (!fits)
        mote_world_fail(world, MOTE_ERROR_INPUT,
                        "the frame would be over 2 GiB; draw fewer particles, or in fewer ways");
    if (fits && d->memory.has_run_out) mote_world_fail(world, MOTE_ERROR_MEMORY, "out of memory");
    if (fault) mote_world_fail(world, MOTE_ERROR_UNSUPPORTED, "%s", fault);
    return fits && !fault && !d->memory.has_run_out ? &d->frame : NULL;
}

const mote_frame *mote_world_draw(mote_world *world, const mote_camera *camera) {
    return mote_world_draw_into(world, camera, NULL, NULL);
}
