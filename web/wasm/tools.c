/* What only mote-tools.wasm has, beside documents. For src/effect.ts and src/world.ts. */

#include "bridge.h"
#include "geometry/bloom.h"
#include "lighting.h"
#include "mote/preview.h"

#include <stdlib.h>

/* Leaves out what is zero, which means the default on both sides. */
static void put_camera(const mote_camera *camera) {
    begin_object("camera");
    put_place("position", camera->position);
    put_place("target", camera->target);
    if (camera->up[0] != 0 || camera->up[1] != 0 || camera->up[2] != 0) put_floats("up", camera->up, 3);
    if (camera->fov != 0) put_number("fov", camera->fov);
    if (camera->height != 0) put_number("height", camera->height);
    if (camera->near_plane != 0) put_number("near", camera->near_plane);
    if (camera->far_plane != 0) put_number("far", camera->far_plane);
    end();
}

static void put_finish(const mote_finish *finish) {
    static const char *const tone_maps[] = {"none", "aces", "agx", "neutral"};
    begin_object("finish");
    put_number("exposure", finish->exposure);
    put_word("toneMap", tone_maps[finish->tone_map]);
    begin_object("bloom");
    put_number("strength", finish->bloom.strength);
    put_number("radius", finish->bloom.radius);
    put_number("threshold", finish->bloom.threshold);
    end();
    end();
}

void EXPORT(effect_preview)(mote_effect *effect, float aspect) {
    mote_error error;
    mote_preview preview = *mote_effect_preview(effect);
    if (mote_preview_complete(&preview, effect, &(mote_preview_options){.aspect = aspect}, &error)) {
        report_problem(NULL, &error);
        return;
    }
    begin_object(NULL);
    put_camera(&preview.camera);
    put_number("time", preview.time);
    put_number("duration", preview.duration);
    begin_object("background");
    put_floats("top", preview.background[0], 3);
    put_floats("bottom", preview.background[1], 3);
    end();
    const mote_lighting daylight = mote_daylight(MOTE_AXES_Y_UP);
    put_lighting(preview.lighting ? preview.lighting : &daylight);
    if (preview.finish) put_finish(preview.finish);
    put_boolean("hasScene", preview.scene != NULL);
    begin_list("path");
    for (int i = 0; i < preview.path_count; i++) {
        begin_object(NULL);
        put_number("time", preview.path[i].time);
        put_place("position", preview.path[i].position);
        end();
    }
    end();
    end();
}

void EXPORT(plan_bloom)(float strength, float radius, int height) {
    bloom_plan plan = plan_bloom(&(mote_bloom){.strength = strength, .radius = radius}, height);
    put_floats(NULL, plan.from_next, plan.last_level);
}

void EXPORT(schema)(void) {
    size_t size = mote_schema(NULL, NULL, 0);
    char *text = take_memory(size + 1, 1);
    if (text) put_text(NULL, text, mote_schema(NULL, text, size + 1));
    free(text);
}

void EXPORT(world_snapshot)(const mote_world *world) {
    size_t size = mote_world_snapshot(world, NULL, 0);
    if (!size) report_failure("a world has no snapshot while an instance plays on the GPU");
    void *bytes = size ? take_memory(size, 1) : NULL;
    if (bytes) put_bytes(NULL, bytes, mote_world_snapshot(world, bytes, size));
    free(bytes);
}

void EXPORT(world_restore)(mote_world *world, const void *bytes, size_t size, mote_effect *const *effects, int count) {
    mote_world_restore(world, bytes, size, effects, count);
}

void EXPORT(world_reload)(mote_world *world, const mote_effect *effect, mote_effect *edited) {
    mote_world_reload(world, effect, edited);
}
