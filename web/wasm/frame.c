/* For src/frame.ts. */

#include "arguments.h"
#include "bridge.h"
#include "lighting.h"
#include "material.h"

#include "geometry/surroundings.h"
#include "mote/light.h"
#include "mote/shader.h"

static void put_view(const mote_view *view) {
    begin_object("view");
    put_floats("position", view->position, 3);
    put_floats("right", view->right, 3);
    put_floats("up", view->up, 3);
    put_floats("forward", view->forward, 3);
    put_boolean("parallel", view->parallel);
    put_number("halfHeight", view->half_height);
    put_number("aspect", view->aspect);
    put_number("near", view->near_plane);
    put_number("far", view->far_plane);
    end();
}

static void put_frame(const mote_frame *frame) {
    if (!frame) return;
    begin_object(NULL);
    put_view(&frame->view);
    put_lighting(frame->lighting);
    float surroundings[MOTE_SURROUNDINGS];
    mote_frame_surroundings(frame, surroundings);
    put_bytes("surroundings", surroundings, sizeof surroundings);
    put_bytes("lights", frame->lights, (size_t)frame->light_count * sizeof *frame->lights);
    begin_list("batches");
    for (int i = 0; i < frame->batch_count; i++) {
        const mote_batch *batch = &frame->batches[i];
        begin_object(NULL);
        put_number("layer", batch->layer);
        put_drawing(frame, batch->material, batch->kind);
        put_number("count", batch->count);
        put_number("stride", batch->stride);
        put_number("records", (double)((batch->gpu_buffer ? 0 : (uintptr_t)frame->records) + batch->offset));
        if (batch->gpu_buffer) put_number("gpuBuffer", batch->gpu_buffer);
        end();
    }
    end();
    end();
}

void EXPORT(world_draw)(mote_world *world) {
    put_frame(mote_world_draw(world, NULL));
}

void EXPORT(world_draw_for)(mote_world *world, CAMERA_ARGUMENTS) {
    put_frame(mote_world_draw(world, &(mote_camera){CAMERA_MEMBERS}));
}
