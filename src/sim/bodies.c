/* The calls on a world's bodies, and their place in snapshots. */
#include "sim/bodies.h"

#include "base/axes.h"
#include "base/float_mode.h"
#include "sim/failure.h"

static body_frame frame_of(const mote_world *world, const mote_transform *transform, body_form form) {
    pose at = {.scale = 1};
    float inputs[INSTANCE_SCALE + 1];
    mote_pose_from(world->options.axes, transform, &at);
    double scale = fabs(at.scale);
    at.scale /= scale;
    mote_pose_inputs(&at, world->shop.origin, inputs);
    body_frame made;
    EACH_AXIS(row) {
        made.center[row] = inputs[FRAME_ENTRY(row, 3)];
        made.scale[row] = (float)(scale * (!form.columns || row == 1 ? 1 : row == 0 ? form.width : form.depth));
        EACH_AXIS(k) made.axes[k][row] = inputs[FRAME_ENTRY(row, k)];
    }
    return made;
}

/* With room for the skin that particles are kept outside of. */
static void widen_box(body *b, const body_frame *frame) {
    const terrain *solid = &b->shape.terrain;
    double margin = 1e-4;
    EACH_AXIS(k) margin += 1e-5 * (fabsf(frame->center[k]) + (double)solid->reach[k] * frame->scale[k]);
    EACH_AXIS(row) {
        double low = frame->center[row] - margin, high = frame->center[row] + margin;
        EACH_AXIS(k) {
            double factor = (double)frame->axes[k][row] * frame->scale[k];
            low += MIN(solid->low[k] * factor, solid->high[k] * factor);
            high += MAX(solid->low[k] * factor, solid->high[k] * factor);
        }
        b->low[row] = MIN(b->low[row], (float)low), b->high[row] = MAX(b->high[row], (float)high);
    }
}

static void place(mote_world *world, body *b) {
    b->frame = frame_of(world, &b->transform, b->shape.form);
    b->earlier_frame = frame_of(world, &b->earlier_transform, b->shape.form);
    b->reach = 0, b->is_turned = false;
    EACH_AXIS(k) {
        b->inverse_scale[k] = 1 / b->frame.scale[k];
        b->reach += fabsf(b->frame.center[k]) + b->frame.scale[k] * b->shape.terrain.reach[k];
        EACH_AXIS(row) b->is_turned = b->is_turned || b->frame.axes[k][row] != (float)(k == row);
    }
    EACH_AXIS(row) b->low[row] = INFINITY, b->high[row] = -INFINITY;
    if (b->shape.terrain.words) widen_box(b, &b->frame), widen_box(b, &b->earlier_frame);
    world->shop.scene.version++;
}

void mote_place_bodies(mote_world *world) {
    EACH_BODY(b, &world->shop.scene) place(world, b);
}

void mote_scene_begin_step(world_scene *scene, double dt) {
    if (dt < TIME_TOLERANCE) return;
    scene->latest_step = dt;
    scene->is_sweeping = true;
    EACH_BODY(b, scene) b->was_moving = b->has_moved, b->has_moved = false;
}

/* Several moves between two steps count as one. */
static void move(mote_world *world, body *b, const mote_transform *to) {
    if (!b->has_moved) b->earlier_transform = b->transform, b->is_reshaped = false;
    b->has_moved = true;
    b->transform = *to;
    place(world, b);
}

static const char *check_transform(const mote_world *world, const mote_transform *given) {
    pose unused;
    return given ? mote_pose_from(world->options.axes, given, &unused) : "the transform is NULL";
}

mote_status mote_world_move_body(mote_world *world, int id, const mote_transform *transform) {
    body *found = world ? scene_find(&world->shop.scene, id) : NULL;
    if (!found) return mote_world_fail(world, MOTE_ERROR_ARGUMENT, "the world has no body with the id %d", id);
    const char *fault = check_transform(world, transform);
    if (fault) return mote_world_fail(world, MOTE_ERROR_ARGUMENT, "%s", fault);
    float_mode host = enter_standard_floats();
    move(world, found, transform);
    leave_standard_floats(host);
    return MOTE_OK;
}

static const char *check_body(const mote_world *world, const mote_body *given) {
    if (!IS_CLEAR(given->reserved)) return RESERVED_FAULT;
    if (!given->positions == !given->heights) return "a body must have either positions or heights";
    if (given->heights && !given->columns) return "a body with heights needs their columns and rows";
    if (given->stride && given->stride < 12) return "a body's stride must be 0, or at least 12 bytes";
    if (!given->indices && given->index_count) return "a body has an index_count, but no indices";
    if ((given->indices ? given->index_count : given->vertex_count) % 3)
        return "a body needs three indices for each triangle, or else three vertices";
    return check_transform(world, &given->transform);
}

static void copy_vectors(mote_axes axes, const mote_body *given, const float *from, float *to) {
    for (size_t i = 0; i < (size_t)given->vertex_count; i++) {
        float vector[3];
        memcpy(vector, (const char *)from + i * (given->stride ? (size_t)given->stride : sizeof vector), sizeof vector);
        EACH_AXIS(axis) *to++ = vector[host_axis_of(axes, axis).index] * host_axis_of(axes, axis).sign;
    }
}

static const char *make_shape(mote_world *world, const mote_body *given, body_shape *made) {
    const mote_allocator *allocator = &world->shop.memory.allocator;
    int corners = given->indices ? given->index_count : given->vertex_count;
    body_form form = {given->vertex_count, corners / 3, given->normals != NULL, given->is_passable};
    if (given->heights) form.columns = given->columns, form.rows = given->rows;
    if (given->heights) form.width = given->width, form.depth = given->depth;
    const char *fault = mote_start_shape(made, form, allocator);
    if (fault) return fault;
    if (given->heights) memcpy(made->block, given->heights, made->given_words * sizeof(float));
    if (given->positions) copy_vectors(world->options.axes, given, given->positions, made->positions);
    if (given->normals) copy_vectors(world->options.axes, given, given->normals, made->normals);
    for (int i = 0; i < 3 * form.triangle_count; i++)
        made->indices[i] = (given->indices ? given->indices[i] : (uint32_t)i) ^ INDEX_MARK;
    return mote_finish_shape(made, allocator);
}

/* There is room in the scene for one more. */
static void give_shape(mote_world *world, int id, const body_shape *shape, const mote_transform *transform) {
    world_scene *scene = &world->shop.scene;
    size_t at = scene_place_of(scene, id), size = 3 * (size_t)shape->form.vertex_count * sizeof(float);
    if (!scene_find(scene, id)) array_insert_reserved(&scene->bodies, at, ((body){.id = id}));
    body *b = &scene->bodies.items[at];
    body_shape old = b->shape;
    if (size && old.form.vertex_count == shape->form.vertex_count) {
        memcpy(shape->earlier_positions, b->has_moved && b->is_reshaped ? old.earlier_positions : old.positions, size);
        b->shape = *shape;
        move(world, b, transform);
        b->is_reshaped = true;
    } else {
        *b = (body){.id = id, .shape = *shape, .transform = *transform, .earlier_transform = *transform};
        place(world, b);
    }
    b->serial = scene->version;
    mote_free(&world->shop.memory.allocator, old.block);
}

static mote_status remove_body(mote_world *world, int id) {
    world_scene *scene = &world->shop.scene;
    body *found = scene_find(scene, id);
    if (!found) return MOTE_OK;
    mote_free(&world->shop.memory.allocator, found->shape.block);
    array_remove(&scene->bodies, (size_t)(found - scene->bodies.items));
    scene->version++;
    return MOTE_OK;
}

mote_status mote_world_set_body(mote_world *world, int id, const mote_body *given) {
    if (!world || id < 0 || id > MAX_BODY_ID)
        return mote_world_fail(world, MOTE_ERROR_ARGUMENT, "a body's id must be from 0 to 16,777,215");
    if (!given) return remove_body(world, id);
    body_shape shape = {0};
    float_mode host = enter_standard_floats();
    const char *fault = check_body(world, given);
    if (!fault) fault = make_shape(world, given, &shape);
    if (!fault && world_reserve(world, &world->shop.scene.bodies, world->shop.scene.bodies.count + 1)) {
        give_shape(world, id, &shape, &given->transform);
    } else {
        mote_free(&world->shop.memory.allocator, shape.block);
    }
    leave_standard_floats(host);
    mote_status status = mote_world_check_memory(world);
    return fault && !status ? mote_world_fail(world, MOTE_ERROR_ARGUMENT, "%s", fault) : status;
}

/* Frees a scene, but for the shapes that it shares with another. */
static void free_scene(mote_world *world, world_scene *gone, const world_scene *kept) {
    EACH_BODY(b, gone) {
        const body *other = scene_find(kept, b->id);
        if (!other || other->shape.block != b->shape.block) mote_free(&world->shop.memory.allocator, b->shape.block);
    }
    array_free(&world->shop.memory.allocator, &gone->bodies);
}

void mote_free_scene(mote_world *world) {
    free_scene(world, &world->shop.scene, &(world_scene){0});
}

/* All that comes before a body's arrays. */
static void archive_body(archive *a, body *b) {
    archive_value(a, b->id);
    archive_value(a, b->shape.form);
    for (int i = 0; i < 2; i++) {
        mote_transform *transform = i ? &b->earlier_transform : &b->transform;
        archive_value(a, transform->position);
        archive_value(a, transform->rotation);
        archive_value(a, transform->scale);
    }
    archive_flag(a, &b->has_moved);
    archive_flag(a, &b->was_moving);
    archive_flag(a, &b->is_reshaped);
}

static size_t earlier_numbers(const body *b) {
    return b->is_reshaped ? 3 * (size_t)b->shape.form.vertex_count : 0;
}

void mote_write_scene(const mote_world *world, archive *a) {
    world_scene scene = world->shop.scene;
    uint64_t count = scene.bodies.count;
    archive_value(a, count);
    archive_value(a, scene.latest_step);
    EACH_BODY(b, &scene) {
        archive_body(a, b);
        given_runs runs = runs_of_shape(&b->shape);
        for (size_t i = 0; i < runs.count; i++)
            archive_bytes(a, b->shape.block + i * runs.stride, runs.words * sizeof(float));
        archive_bytes(a, b->shape.earlier_positions, earlier_numbers(b) * sizeof(float));
    }
}

static bool same_bytes(const void *a, const void *b, size_t size) {
    return memcmp(a, b, size) == 0;
}

static bool was_given(const body_shape *shape, const char *bytes) {
    given_runs runs = runs_of_shape(shape);
    for (size_t i = 0, size = runs.words * sizeof(float); i < runs.count; i++) {
        if (!same_bytes(shape->block + i * runs.stride, bytes + i * size, size)) return false;
    }
    return true;
}

static void read_shape(mote_world *world, archive *a, body *b) {
    const mote_allocator *allocator = &world->shop.memory.allocator;
    const body *present = scene_find(&world->shop.scene, b->id);
    uint64_t words = mote_given_words(b->shape.form);
    if (!archive_is_sound(a, words <= (a->size - a->at) / sizeof(float))) return;
    size_t size = (size_t)words * sizeof(float);
    if (present && !b->is_reshaped && same_bytes(&present->shape.form, &b->shape.form, sizeof(body_form)) &&
        was_given(&present->shape, a->from + a->at)) {
        b->shape = present->shape, b->serial = present->serial;
        a->at += size;
        return;
    }
    b->serial = ++world->shop.scene.version;
    bool is_made = !mote_start_shape(&b->shape, b->shape.form, allocator) && archive_bytes(a, b->shape.block, size) &&
                   archive_bytes(a, b->shape.earlier_positions, earlier_numbers(b) * sizeof(float)) &&
                   mote_are_coordinates(b->shape.earlier_positions, earlier_numbers(b)) &&
                   !mote_finish_shape(&b->shape, allocator);
    if (archive_has_memory(a, !world->shop.memory.has_run_out)) archive_is_sound(a, is_made);
}

void mote_read_scene(mote_world *world, archive *a, world_scene *made) {
    uint64_t count = 0;
    if (a->fault || !archive_value(a, count) || !archive_value(a, made->latest_step)) return;
    archive_is_sound(a, made->latest_step == 0 || is_within(made->latest_step, TIME_TOLERANCE, DBL_MAX));
    float_mode host = enter_standard_floats();
    for (int least = 0; !a->fault && made->bodies.count < count;) {
        body b = {0};
        archive_body(a, &b);
        if (!archive_is_sound(a, is_within(b.id, least, MAX_BODY_ID) && !check_transform(world, &b.transform) &&
                                     !check_transform(world, &b.earlier_transform)) ||
            !archive_has_memory(a, world_push(world, &made->bodies, b)))
            break;
        read_shape(world, a, &made->bodies.items[made->bodies.count - 1]);
        least = b.id + 1;
    }
    leave_standard_floats(host);
}

void mote_end_reading_scene(mote_world *world, world_scene *made, bool is_wanted) {
    world_scene *present = &world->shop.scene;
    free_scene(world, is_wanted ? present : made, is_wanted ? made : present);
    if (!is_wanted) return;
    made->version = present->version + 1;
    *present = *made;
    mote_place_bodies(world);
}
