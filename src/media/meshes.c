/* glTF, GLB, FBX, PLY and STL, through Assimp. It is not safe on damaged files, so it runs in a child process. It sees
 * no file system: only the mesh, and what the caller opens. */
#include "base/error.h"
#include "base/mesh_formats.h"
#include "base/numbers.h"
#include "media/isolation.h"
#include "media/libraries.h"
#include "media/mesh_damage.h"
#include "mote/frame.h"
#include "mote/media.h"

#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <stdlib.h>

#define FUNCTIONS(X) X(aiGetErrorString) X(aiImportFileEx)
FUNCTIONS(IMPORT_POINTER)
static const mote_library_import imports[] = {FUNCTIONS(IMPORT_ROW){0}};
static mote_library assimp = {MOTE_ASSIMP_FILE, imports};

enum { MOST_DEPTH = 256, PATH_ROOM = 1024 };

typedef struct {
    const mote_mesh_file *file;
    const mote_mesh_format *format;
    char name[32];      /* what Assimp knows the mesh by. The extension chooses its reader */
    mote_error missing; /* why the first other file that it asked for was refused */
    mote_error *error;
    bool has_triangles;

    /* The last other file, since Assimp opens each more than once. */
    char path[PATH_ROOM];
    const void *bytes;
    size_t size;
} reading;

typedef struct {
    struct aiFile calls;
    const char *bytes;
    size_t size, position;
} open_file;

static size_t read_items(struct aiFile *file, char *to, size_t size, size_t count) {
    open_file *self = (open_file *)file;
    count = size ? MIN(count, (self->size - self->position) / size) : 0;
    if (count) memcpy(to, self->bytes + self->position, count * size);
    self->position += count * size;
    return count;
}

static size_t tell(struct aiFile *file) {
    return ((open_file *)file)->position;
}

static size_t size_of(struct aiFile *file) {
    return ((open_file *)file)->size;
}

static aiReturn seek(struct aiFile *file, size_t offset, enum aiOrigin origin) {
    open_file *self = (open_file *)file;
    size_t to = origin == aiOrigin_END ? self->size - offset : offset + (origin == aiOrigin_CUR ? self->position : 0);
    if (to > self->size) return aiReturn_FAILURE;
    self->position = to;
    return aiReturn_SUCCESS;
}

/* glTF names its buffers by URL, so that a space is %20. */
static const void *open_url(reading *self, const char *url, size_t *size) {
    char path[PATH_ROOM];
    size_t length = 0;
    for (; *url && length + 1 < sizeof path; url++) {
        bool escapes = *url == '%' && strspn(url + 1, "0123456789abcdefABCDEF") >= 2;
        path[length++] = (char)(escapes ? strtol((char[]){url[1], url[2], 0}, NULL, 16) : *url);
        if (escapes) url += 2;
    }
    path[length] = 0;
    if (self->missing.status || *url || !self->file->open) return NULL;
    if (!self->bytes || strcmp(path, self->path) != 0)
        self->bytes = self->file->open(self->file->context, path, &self->size, &self->missing);
    memcpy(self->path, path, length + 1);
    *size = self->size;
    return self->bytes;
}

static struct aiFile *open_by_name(struct aiFileIO *system, const char *name, const char *mode) {
    reading *self = (reading *)(void *)system->UserData;
    if (*mode != 'r') return NULL;
    if (strncmp(name, "./", 2) == 0) name += 2;
    size_t size = self->file->size;
    const char *bytes = self->file->bytes;
    if (strcmp(name, self->name) != 0) {
        bytes = open_url(self, name, &size);
    } else {
        size_t start = mote_mesh_start(bytes, size);
        bytes += start, size -= start;
    }
    open_file *file = bytes ? malloc(sizeof *file) : NULL;
    if (!file) return NULL;
    *file = (open_file){{read_items, NULL, tell, size_of, seek}, bytes, size};
    return &file->calls;
}

static void close_file(struct aiFileIO *system, struct aiFile *file) {
    (void)system;
    free(file);
}

static bool refuse(const reading *self, const char *reason) {
    char line[200]; /* Assimp quotes the file, which may hold anything */
    size_t length = 0;
    for (; *reason && length + 1 < sizeof line; reason++)
        line[length++] = (char)(is_within(*reason, ' ', '~') ? *reason : ' ');
    line[length] = 0;
    mote_fail(self->error, MOTE_ERROR_INPUT, "the %s mesh cannot be read (%s); export it again", self->format->name,
              line);
    return false;
}

/* Where a node's x, y and z axes go, and then its origin. */
typedef struct {
    double columns[4][3];
} placement;

static void turn(const double (*axes)[3], const double vector[3], double turned[3]) {
    EACH_AXIS(i) turned[i] = axes[0][i] * vector[0] + axes[1][i] * vector[1] + axes[2][i] * vector[2];
}

static placement place_within(const placement *parent, const struct aiMatrix4x4 *m) {
    const double own[4][3] = {
        {m->a1, m->b1, m->c1}, {m->a2, m->b2, m->c2}, {m->a3, m->b3, m->c3}, {m->a4, m->b4, m->c4}};
    placement result;
    for (int column = 0; column < 4; column++) turn(parent->columns, own[column], result.columns[column]);
    EACH_AXIS(i) result.columns[3][i] += parent->columns[3][i];
    return result;
}

/* Returns whether the placement mirrors them. A normal that is not finite counts as none. */
static bool place_vertices(const struct aiMesh *mesh, const placement *at, mote_mesh_vertex *vertices,
                           bool *is_finite) {
    double across[3][3]; /* normals turn by these */
    EACH_AXIS(i) cross3(at->columns[(i + 1) % 3], at->columns[(i + 2) % 3], across[i]);
    bool mirrors = dot3(across[0], at->columns[0]) < 0;
    for (unsigned n = 0; n < mesh->mNumVertices; n++) {
        struct aiVector3D p = mesh->mVertices[n], out = mesh->mNormals ? mesh->mNormals[n] : (struct aiVector3D){0};
        struct aiVector3D uv = mesh->mTextureCoords[0] ? mesh->mTextureCoords[0][n] : (struct aiVector3D){0.5F, 0.5F};
        double position[3], normal[3];
        turn(at->columns, (double[]){p.x, p.y, p.z}, position);
        turn((const double(*)[3])across, (double[]){out.x, out.y, out.z}, normal);
        bool has_normal = is_within(normalize3(normal), DBL_MIN, DBL_MAX);
        vertices[n] = (mote_mesh_vertex){.uv = {uv.x, 1 - uv.y}};
        *is_finite &= fabsf(uv.x) <= FLT_MAX && fabsf(uv.y) <= FLT_MAX;
        EACH_AXIS(i) {
            *is_finite &= fabs(position[i] + at->columns[3][i]) <= FLT_MAX;
            vertices[n].position[i] = (float)clamp(position[i] + at->columns[3][i], -FLT_MAX, FLT_MAX);
            vertices[n].normal[i] = has_normal ? (float)(mirrors ? -normal[i] : normal[i]) : 0;
        }
    }
    return mirrors;
}

/* Points and lines are passed over. */
static bool add_part(reading *self, const struct aiMesh *mesh, const placement *at) {
    if (mesh->mNumVertices > INT32_MAX || mesh->mNumFaces > INT32_MAX / 3) return refuse(self, "it is too large");
    mote_mesh_vertex *vertices = calloc(mesh->mNumVertices + 1, sizeof *vertices);
    uint32_t *indices = calloc(mesh->mNumFaces + 1, 3 * sizeof *indices);
    bool done = vertices && indices, is_sound = true;
    if (!done) mote_fail_memory(self->error);
    bool mirrors = done && place_vertices(mesh, at, vertices, &is_sound);
    mote_mesh part = {.vertices = vertices, .indices = indices, .vertex_count = (int)mesh->mNumVertices};
    for (unsigned n = 0; done && n < mesh->mNumFaces; n++) {
        for (int i = 0; mesh->mFaces[n].mNumIndices == 3 && i < 3; i++)
            indices[part.index_count++] = mesh->mFaces[n].mIndices[mirrors ? 2 - i : i];
    }
    if (done && !is_sound) done = refuse(self, "a vertex is not finite");
    if (done && part.index_count) done = self->file->add(self->file->context, &part, self->error);
    self->has_triangles |= part.index_count > 0;
    free(vertices);
    free(indices);
    return done;
}

static bool add_node(reading *self, const struct aiScene *scene, const struct aiNode *node, const placement *parent,
                     int depth) {
    if (depth > MOST_DEPTH) return refuse(self, "its nodes are nested over 256 deep");
    bool is_left_out = self->file->is_bare && self->has_triangles;
    if (is_left_out && node->mNumMeshes) mote_fail(self->error, MOTE_OK, "of its several meshes, the first is taken");
    placement at = self->file->is_bare ? *parent : place_within(parent, &node->mTransformation);
    bool done = true;
    for (unsigned i = 0; done && !is_left_out && i < node->mNumMeshes; i++)
        done = add_part(self, scene->mMeshes[node->mMeshes[i]], &at);
    for (unsigned i = 0; done && i < node->mNumChildren; i++)
        done = add_node(self, scene, node->mChildren[i], &at, depth + 1);
    return done;
}

/* Before 5.3, Assimp leaves an FBX whose z is up as it is. */
static bool lies_on_its_back(const struct aiScene *scene) {
    const struct aiMetadata *facts = scene->mMetaData;
    for (unsigned i = 0; MOTE_ASSIMP_KEEPS_AXES && facts && i < facts->mNumProperties; i++) {
        if (strcmp(facts->mKeys[i].data, "UpAxis") == 0 && facts->mValues[i].mType == AI_INT32)
            return *(const int32_t *)facts->mValues[i].mData == 2;
    }
    return false;
}

/* Runs in the child, whose end frees the scene. */
static bool read_scene(void *user, const mote_mesh_file *file, mote_error *error) {
    static const placement upright = {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}}, raised = {{{1, 0, 0}, {0, 0, -1}, {0, 1, 0}}};
    reading *self = user;
    self->file = file;
    self->error = error;
    (void)snprintf(self->name, sizeof self->name, "(mesh).%s", self->format->extension);
    struct aiFileIO system = {open_by_name, close_file, (char *)self};
    unsigned steps = aiProcess_ValidateDataStructure | aiProcess_GlobalScale | aiProcess_Triangulate;
    const struct aiScene *scene = loaded_aiImportFileEx(self->name, steps, &system);
    if (!scene && self->missing.status) {
        *error = self->missing;
        return false;
    }
    if (!scene) return refuse(self, loaded_aiGetErrorString());
    bool is_raised = !file->is_bare && lies_on_its_back(scene);
    bool done = !scene->mRootNode || add_node(self, scene, scene->mRootNode, is_raised ? &raised : &upright, 0);
    return done && (self->has_triangles || refuse(self, "it has no faces"));
}

bool mote_mesh_decode(void *user, const mote_mesh_file *file, mote_error *error) {
    (void)user;
    if (!file || !file->bytes || !file->add) {
        mote_fail(error, MOTE_ERROR_ARGUMENT, "mote_mesh_decode needs a file with bytes, and its `add`");
        return false;
    }
    reading self = {file, mote_mesh_format_of(file->bytes, file->size), .error = error};
    if (!self.format || !self.format->extension) {
        mote_fail(error, MOTE_ERROR_INPUT, "it is in %s%s format; export it as OBJ, glTF, GLB, FBX, PLY or STL",
                  self.format ? "the " : "an unknown", self.format ? self.format->name : "");
        return false;
    }
    if (mote_mesh_is_cut_short(self.format, file->bytes, file->size)) return refuse(&self, "it is cut short");
    mote_libraries_lock();
    bool is_loaded = mote_library_load(&assimp, self.format->name, error);
    mote_libraries_unlock();
    return is_loaded && mote_decode_in_child(read_scene, &self, file, self.format->name, error);
}
