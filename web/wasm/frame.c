/* For src/frame.ts. */

#include "arguments.h"
#include "bridge.h"

#include "geometry/tables.h"

#define NAME_OF(NAME, name, ...) #name,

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

static void put_material(const mote_material *material) {
    static const char *const blends[] = {BLENDS(NAME_OF)};
    begin_object("material");
    begin_object("texture");
    put_id("id", material->texture->id);
    put_number("columns", material->texture->columns);
    put_number("rows", material->texture->rows);
    end();
    if (material->mesh) {
        begin_object("mesh");
        put_id("id", material->mesh->id);
        end();
    } else {
        put_null("mesh");
    }
    put_word("blend", blends[material->blend]);
#define PUT_boolean put_boolean
#define PUT_int put_number
#define PUT_float put_number
#define PUT_vec2(key, value) put_floats(key, value, 2)
#define PUT(type, member, name, ...) PUT_##type(#name, material->member);
    MATERIAL_MEMBERS(PUT)
    end();
}

static void put_frame(const mote_frame *frame) {
    static const char *const kinds[] = {BATCH_KINDS(NAME_OF)};
    if (!frame) return;
    begin_object(NULL);
    put_view(&frame->view);
    begin_list("batches");
    for (int i = 0; i < frame->batch_count; i++) {
        const mote_batch *batch = &frame->batches[i];
        begin_object(NULL);
        put_word("kind", kinds[batch->kind]);
        put_number("layer", batch->layer);
        put_material(batch->material);
        put_number("count", batch->count);
        put_number("stride", batch->stride);
        put_number("records", (double)((uintptr_t)frame->records + batch->offset));
        put_number("source", (double)(uintptr_t)batch->material);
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

void EXPORT(material_texture)(const mote_material *material) {
    const mote_image *image = &material->texture->image;
    begin_object(NULL);
    put_number("width", image->width);
    put_number("height", image->height);
    put_bytes("data", image->pixels, (size_t)image->width * (size_t)image->height * 4);
    end();
}

void EXPORT(material_mesh)(const mote_material *material) {
    const mote_mesh *mesh = material->mesh;
    if (!mesh) {
        put_null(NULL);
        return;
    }
    begin_object(NULL);
    put_bytes("vertices", mesh->vertices, (size_t)mesh->vertex_count * sizeof *mesh->vertices);
    put_bytes("indices", mesh->indices, (size_t)mesh->index_count * sizeof *mesh->indices);
    end();
}
