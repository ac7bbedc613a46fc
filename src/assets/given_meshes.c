#include "assets/given_meshes.h"

#include "assets/mesh.h"
#include "assets/obj.h"
#include "assets/source.h"
#include "base/mesh_formats.h"
#include "scene/terrain.h"

#define SOUND_MESH "a mesh with finite vertices, and three of their indices for each triangle"

static bool is_sound(const mote_mesh *mesh) {
    if (!mesh || !mesh->vertices || !mesh->indices || mesh->index_count < 3 || mesh->index_count % 3) return false;
    for (int i = 0; i < mesh->index_count; i++) {
        if ((int64_t)mesh->indices[i] >= mesh->vertex_count) return false;
        const mote_mesh_vertex *corner = &mesh->vertices[mesh->indices[i]];
        if (!mote_are_coordinates(corner->position, 3) || !mote_are_coordinates(corner->normal, 3) ||
            !mote_are_coordinates(corner->uv, 2))
            return false;
    }
    return true;
}

static bool add_triangles(mote_mesh_builder *builder, const mote_mesh *mesh) {
    for (int i = 0; i < mesh->index_count; i += 3) {
        mote_mesh_vertex corners[3];
        for (int k = 0; k < 3; k++) corners[k] = mesh->vertices[mesh->indices[i + k]];
        if (!mote_mesh_add_polygon(builder, corners, 3)) return false;
    }
    return true;
}

const void *mote_mesh_copy(mote_assets *assets, const char *name, const mote_bound_asset *bound, mote_error *error) {
    if (!is_sound(bound->mesh)) return mote_fail_binding(name, SOUND_MESH, error);
    mote_mesh_builder builder = {assets, name, error};
    return mote_mesh_finish(&builder, add_triangles(&builder, bound->mesh));
}

typedef struct {
    mote_mesh_builder builder;
    const char *path;
    ARRAY(void *) opened;
    size_t opened_bytes;
} decoding;

static const void *open_beside(void *context, const char *path, size_t *size, mote_error *error) {
    decoding *self = context;
    mote_assets *assets = self->builder.assets;
    char whole[PATH_SIZE];
    if (!mote_path_beside(self->path, path, whole, sizeof whole)) {
        mote_fail(error, MOTE_ERROR_INPUT, "it names a file whose path is too long");
        return NULL;
    }
    void *bytes = mote_assets_read(assets, whole, size, error);
    if (!bytes) return NULL;
    if (!array_push(&assets->options->allocator, &self->opened, bytes)) {
        mote_free(&assets->options->allocator, bytes);
        mote_fail_memory(error);
        return NULL;
    }
    self->opened_bytes += *size;
    return mote_assets_have_room(assets, self->opened_bytes, 1, self->builder.name, error) ? bytes : NULL;
}

static bool add_part(void *context, const mote_mesh *part, mote_error *error) {
    mote_mesh_builder *builder = &((decoding *)context)->builder;
    builder->error = error;
    if (is_sound(part)) return add_triangles(builder, part);
    mote_fail(error, MOTE_ERROR_INPUT, "each part must be " SOUND_MESH);
    return false;
}

const void *mote_mesh_read(mote_assets *assets, const char *name, const char *path, void *bytes, size_t size,
                           mote_error *error) {
    const mote_effect_options *options = assets->options;
    const mote_mesh_format *format = mote_mesh_format_of(bytes, size);
    if (!format) return mote_obj_read(assets, name, bytes, size, error);
    if (!options->decode_mesh) {
        mote_fail(error, MOTE_ERROR_UNSUPPORTED, "%s is in the %s format; export it as OBJ%s", name, format->name,
                  format->extension ? ", or in C set decode_mesh in the effect's options" : "");
        return NULL;
    }
    decoding self = {{assets, name}, path};
    mote_error reason = {0};
    bool done =
        options->decode_mesh(options->user, &(mote_mesh_file){bytes, size, &self, open_beside, add_part}, &reason);
    for (size_t i = 0; i < self.opened.count; i++) mote_free(&options->allocator, self.opened.items[i]);
    mote_free(&options->allocator, (void *)self.opened.items);
    done = done && self.builder.indices.count;
    if (!done) mote_fail_decoding(name, &reason, error);
    self.builder.error = error;
    return mote_mesh_finish(&self.builder, done);
}
