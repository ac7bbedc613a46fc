/* Any mesh that mote::media reads, written as OBJ. */
#include "base/mesh_formats.h"
#include "import/art.h"
#include "import/files.h"
#include "import/json.h"
#include "mote/frame.h"
#include "mote/media.h"

typedef struct {
    mote_importer *importer;
    const char *path;
    mote_bytes *text;
    size_t vertex_count; /* of the parts so far */
} writer;

static const void *open_beside(void *context, const char *name, size_t *size, mote_error *error) {
    const writer *self = context;
    char path[PATH_SIZE];
    mote_location location;
    if (!mote_path_beside(self->path, name, path, sizeof path) || !mote_foreign_find(self->importer, path, &location)) {
        mote_fail(error, MOTE_ERROR_FILE, "\"%s\", which it names, is not beside it", excerpt_of(name).text);
        return NULL;
    }
    mote_bytes file = {0};
    const char *bytes = NULL;
    if (mote_foreign_read(self->importer, location.real, &file, error)) {
        self->importer->read_bytes += file.count;
        bytes = mote_importer_copy(self->importer, file.items, *size = file.count);
    }
    mote_free(self->importer->allocator, file.items);
    return has_failed(self->importer) ? NULL : bytes;
}

static void write_text(const writer *self, const char *text) {
    mote_importer_append(self->importer, self->text, text, strlen(text));
}

static void write_numbers(const writer *self, const char *keyword, const float *numbers, int count) {
    write_text(self, keyword);
    for (int i = 0; i < count; i++) {
        write_text(self, " ");
        write_text(self, mote_number_text(numbers[i]).text);
    }
    write_text(self, "\n");
}

static bool has_room(const writer *self) {
    return self->text->count <= MOST_BYTES && !has_failed(self->importer);
}

static bool add_part(void *context, const mote_mesh *part, mote_error *error) {
    writer *self = context;
    for (const mote_mesh_vertex *at = part->vertices; at < part->vertices + part->vertex_count && has_room(self);
         at++) {
        write_numbers(self, "v", at->position, 3);
        write_numbers(self, "vt", (float[]){at->uv[0], 1 - at->uv[1]}, 2);
        write_numbers(self, "vn", at->normal, 3);
    }
    for (int i = 0; i < part->index_count && has_room(self); i++) {
        char corner[48];
        unsigned index = (unsigned)self->vertex_count + part->indices[i] + 1;
        (void)snprintf(corner, sizeof corner, "%s %u/%u/%u%s", i % 3 ? "" : "f", index, index, index,
                       i % 3 == 2 ? "\n" : "");
        write_text(self, corner);
    }
    self->vertex_count += (size_t)part->vertex_count;
    if (!has_room(self)) mote_fail(error, MOTE_ERROR_INPUT, "as OBJ it is larger than 64 MiB");
    return has_room(self);
}

bool mote_art_from_mesh(mote_importer *importer, const mote_bytes *file, const char *path, mote_art *art,
                        mote_error *problem) {
    *art = obj_art((mote_bytes){0});
    writer self = {importer, path, &art->bytes};
    return mote_mesh_decode(
        NULL, &(mote_mesh_file){file->items, file->count, &self, open_beside, add_part, importer->has_bare_meshes},
        problem);
}
