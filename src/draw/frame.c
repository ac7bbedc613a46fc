/* Making a frame: count the records, find each page its place, and have the workers write them. */
#include "draw/drawer.h"

/* No frame is larger, however many drawings multiply a budget of particles. */
static const size_t largest_frame = INT32_MAX;

static void release_effects(drawer *d) {
    while (d->effects.count > 0) mote_effect_release(d->effects.items[--d->effects.count]);
}

static void free_drawer(mote_world *world) {
    drawer *d = world->drawer;
    release_effects(d);
    void *blocks[] = {d->effects.items,
                      d->materials.items,
                      d->batches.items,
                      d->records.items,
                      d->unsorted.items,
                      d->visible.items,
                      d->items.items,
                      d->jobs.items,
                      d->sorting.items,
                      d->places.items,
                      d->points.items,
                      d->segments.items,
                      d};
    for (int i = 0; i < COUNT_OF(blocks); i++) mote_free(&world->options.allocator, blocks[i]);
}

static void set_view(drawer *d) {
    const mote_world *world = d->world;
    const float *inputs = d->inputs;
    mote_viewpoint_inputs(&d->camera, world->saved.origin, d->inputs);
    d->strips = (strip_view){.parallel = d->camera.is_parallel, .z_up = world->options.axes == MOTE_AXES_Z_UP};
    memcpy(d->strips.position, inputs + WORLD_CAMERA_POSITION, sizeof d->strips.position);
    memcpy(d->strips.forward, inputs + WORLD_CAMERA_FORWARD, sizeof d->strips.forward);
    mote_view *view = &d->frame.view;
    float *const vectors[] = {view->position, view->right, view->up, view->forward};
    for (size_t i = 0; i < 4; i++)
        floats_to_host_axes(world->options.axes, inputs + WORLD_CAMERA_POSITION + 3 * i, vectors[i]);
    view->parallel = d->camera.is_parallel;
    view->half_height = inputs[WORLD_CAMERA_HALF_HEIGHT];
    view->aspect = inputs[WORLD_CAMERA_ASPECT];
    view->near_plane = (float)d->camera.near_plane;
    view->far_plane = (float)d->camera.far_plane;
}

/* Returns false if the frame would surely be too large. */
static bool list_jobs(drawer *d) {
    mote_world *world = d->world;
    size_t trail_points = 0;
    uint64_t least_size = 0;
    d->jobs.count = d->segments.count = 0;
    for (size_t i = 0; i < d->items.count; i++) {
        draw_item *item = &d->items.items[i];
        const drawing *of = item->drawing;
        int points =
            of->type == DRAW_TRAIL ? item->state->held * item->state->rules->trail_samples : item->state->living;
        least_size += (uint64_t)points * record_size(of->kind);
        if (least_size > largest_frame) return false;
        if (!world_reserve(world, &d->jobs, d->jobs.count + item->state->pages.count)) break;
        if (of->type == DRAW_RIBBON) {
            mote_build_ribbon(d, item);
            d->jobs.items[d->jobs.count++] = (draw_job){item, NULL, item->count};
            item->count = 0;
            continue;
        }
        if (of->type == DRAW_TRAIL) {
            item->trail_length = (float)mote_setting_now(world, &of->length, item->owner, item->state->rules);
            trail_points += (size_t)points;
        }
        EACH_PAGE(each, item->state) d->jobs.items[d->jobs.count++] = (draw_job){item, each, each->living};
    }
    if (trail_points) mote_share_work(world, d->jobs.count, trail_points, mote_count_segments, d);
    return true;
}

/* Gives each item its count and its place, and returns how many records are to be sorted. */
static size_t measure(drawer *d, size_t *unsorted_size) {
    size_t to_sort = 0, layer_start = 0;
    for (size_t i = 0; i < d->jobs.count; i++) d->jobs.items[i].item->count += d->jobs.items[i].count;
    for (size_t i = 0; i < d->items.count; i++) {
        draw_item *item = &d->items.items[i];
        if (i > 0 && item[-1].owner->saved.layer != item->owner->saved.layer) layer_start = d->frame.size;
        size_t bytes = (size_t)item->count * record_size(item->drawing->kind),
               *place = item->drawing->sorted ? unsorted_size : &layer_start;
        item->offset = *place;
        *place += bytes;
        d->frame.size += bytes;
        d->world->drawn += item->count;
        if (item->drawing->sorted) to_sort += (size_t)item->count;
    }
    return to_sort;
}

static void write_records(drawer *d, char *records) {
    char *next = NULL;
    for (size_t i = 0; i < d->jobs.count; i++) {
        draw_job *job = &d->jobs.items[i];
        const draw_item *item = job->item;
        if (!item->count) continue;
        if (i == 0 || job[-1].item != item) next = (item->drawing->sorted ? d->unsorted.items : records) + item->offset;
        job->records = next;
        next += (size_t)job->count * record_size(item->drawing->kind);
    }
    mote_share_work(d->world, d->jobs.count, (size_t)d->world->drawn, mote_write_jobs, d);
    mote_make_batches(d, records);
}

static void *own_buffer(void *user, size_t size) {
    drawer *d = user;
    return array_reserve(&d->world->options.allocator, &d->records, size) ? d->records.items : NULL;
}

static mote_status make_frame(drawer *d, bool culls, mote_buffer_source *source, void *user) {
    mote_world *world = d->world;
    release_effects(d);
    d->frame = (mote_frame){0};
    d->batches.count = 0;
    world->drawn = 0;
    set_view(d);
    mote_list_items(d, culls);
    if (!list_jobs(d))
        return mote_world_fail(world, MOTE_ERROR_INPUT,
                               "the frame would be over 2 GiB; draw fewer particles, or in fewer ways");
    size_t unsorted_size = 0, to_sort = measure(d, &unsorted_size);
    if (world_reserve(world, &d->unsorted, unsorted_size) && world_reserve(world, &d->places, to_sort) &&
        world_reserve(world, &d->sorting, 2 * to_sort) && d->frame.size && !world->ran_out_of_memory) {
        char *records = source(user, d->frame.size);
        if (has_memory(world, records != NULL) && records) write_records(d, records);
        d->frame.records = records;
    }
    d->frame.batches = d->batches.items;
    d->frame.batch_count = (int)d->batches.count;
    world->frame_bytes = d->records.capacity + d->unsorted.capacity + d->sorting.capacity * sizeof(sort_entry) +
                         d->places.capacity * sizeof(unsorted_record) + d->jobs.capacity * sizeof(draw_job) +
                         d->points.capacity * sizeof(float) + d->segments.capacity * sizeof(mote_segment);
    return mote_world_check_memory(world);
}

const mote_frame *mote_world_draw_into(mote_world *world, const mote_camera *camera, mote_buffer_source *source,
                                       void *user) {
    if (!world) return NULL;
    viewpoint eye = world->saved.camera;
    const char *fault = camera ? mote_viewpoint_from(world->options.axes, camera, &eye) : NULL;
    if (!fault && !world->drawer) world->drawer = mote_allocate_zeroed(&world->options.allocator, 1, sizeof(drawer));
    drawer *d = world->drawer;
    if (fault || !d) {
        mote_world_fail(world, fault ? MOTE_ERROR_ARGUMENT : MOTE_ERROR_MEMORY, "%s", fault ? fault : "out of memory");
        return NULL;
    }
    world->free_drawer = free_drawer;
    d->world = world;
    d->camera = eye;
    bool culls = camera || world->saved.has_camera;
    return make_frame(d, culls, source ? source : own_buffer, source ? user : d) == MOTE_OK ? &d->frame : NULL;
}

const mote_frame *mote_world_draw(mote_world *world, const mote_camera *camera) {
    return mote_world_draw_into(world, camera, NULL, NULL);
}
