#include "preview/scenery.h"

#include "base/axes.h"
#include "base/error.h"
#include "mote/scene.h"
#include "sim/world.h"

/* The scene is drawn as the one particle of this effect, so every renderer and every pass can show it. */
static const char solid_text[] = "{mote: 1, emitters: [{emit: {bursts: [{time: 0, count: 1}]},"
                                 "init: [{type: 'size', value: 1}, {type: 'color', value: '#8c9199'}],"
                                 "draw: {type: 'mesh', mesh: 'scene', blend: 'opaque', shade: [{type: 'light'}]}}]}";

static mote_status pass_on(const mote_world *world, mote_error *error) {
    if (error) *error = world->error;
    return world->error.status;
}

mote_status mote_add_scene_body(mote_world *world, const mote_effect *effect, mote_error *error) {
    const mote_mesh *mesh = effect->preview.scene;
    if (!mesh) return MOTE_OK;
    mote_body solid = {.positions = mesh->vertices->position,
                       .normals = mesh->vertices->normal,
                       .stride = sizeof *mesh->vertices,
                       .vertex_count = mesh->vertex_count,
                       .indices = mesh->indices,
                       .index_count = mesh->index_count};
    /* The mesh has y up, as all of an effect has. A quarter turn about x stands it up where z is. */
    if (world->options.axes == MOTE_AXES_Z_UP) solid.transform.rotation[0] = solid.transform.rotation[3] = 1;
    mote_world_set_body(world, 0, NULL);
    return mote_world_set_body(world, 0, &solid) == MOTE_OK ? MOTE_OK : pass_on(world, error);
}

/* Plays the solid in a world of its own, and keeps its record. */
static mote_status record_solid(const mote_world *like, scenery *made, mote_error *error) {
    mote_world_options options = {.axes = like->options.axes, .allocator = like->options.allocator};
    mote_error problem;
    mote_world *world = mote_world_create(&options, &problem);
    const mote_frame *frame = world && mote_play(world, made->effect, NULL) ? mote_world_draw(world, NULL) : NULL;
    if (frame) {
        memcpy(&made->model, frame->records, sizeof made->model);
        memcpy(made->channels, (const char *)frame->records + sizeof made->model, frame->size - sizeof made->model);
    }
    mote_world_destroy(world);
    return frame ? MOTE_OK : mote_fail_memory(error);
}

static mote_status make_scenery(const mote_world *world, const mote_effect *effect, scenery *made, mote_error *error) {
    const mote_effect_options options = {.allocator = world->options.allocator,
                                         .pass = effect->pass,
                                         .pass_scale = effect->pass_scale,
                                         .assets = &(mote_bound_asset){"scene", .mesh = effect->preview.scene},
                                         .asset_count = 1};
    mote_error problem;
    made->effect = mote_effect_parse(solid_text, &options, &problem);
    if (made->effect) return record_solid(world, made, error);
    return mote_fail(error, problem.status, "the preview's scene cannot be drawn: %.400s", problem.message);
}

mote_status mote_show_scene(mote_world *world, const mote_effect *effect, mote_error *error) {
    scenery made = {0};
    mote_status status = effect->preview.scene ? make_scenery(world, effect, &made, error) : MOTE_OK;
    if (status == MOTE_OK) status = mote_add_scene_body(world, effect, error);
    if (status != MOTE_OK) {
        mote_effect_release(made.effect);
        return status;
    }
    if (world->scenery.effect && !made.effect) mote_world_set_body(world, 0, NULL);
    mote_effect_release(world->scenery.effect);
    world->scenery = made;
    return MOTE_OK;
}

void mote_show_light(mote_world *world, const mote_preview *preview) {
    mote_axes axes = world->options.axes;
    mote_lighting light = preview->lighting ? *preview->lighting : mote_daylight(MOTE_AXES_Y_UP);
    floats_to_host_axes(axes, light.sun_direction, light.sun_direction);
    double origin[3];
    mote_world_origin(world, origin);
    for (int i = 0; i < light.point_count; i++) {
        float *position = light.points[i].position;
        floats_to_host_axes(axes, position, position);
        EACH_AXIS(axis) position[axis] = (float)(position[axis] - origin[axis]);
    }
    mote_world_set_lighting(world, &light);
}
