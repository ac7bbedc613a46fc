/* Meshes that are not OBJ, from their files to an effect's frame. */
#include "media/isolation.h"
#include "mote/media.h"
#include "mote/mote.h"
#include "support/test.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

/* A pretended disk with a mesh, "art/a.mesh", whose every other file holds one triangle as floats. */
typedef struct {
    const void *mesh;
    size_t size;
    char others[256]; /* the paths that were read */
    mote_error error;
    mote_mesh_vertex corners[3]; /* of the first triangle, from the one that is lowest in x + y */
    int index_count;
} disk;

static const float triangle[] = {0, 0, 0, 2, 0, 0, 0, 3, 0, /* and its u and v */ 0, 0.25F, 1, 0.25F, 0, 1};

static bool read_pretended(void *user, const char *path, void *bytes, size_t *size, mote_error *error) {
    (void)error;
    disk *self = user;
    bool is_mesh = strcmp(path, "art/a.mesh") == 0;
    *size = is_mesh ? self->size : sizeof triangle;
    if (bytes) memcpy(bytes, is_mesh ? self->mesh : triangle, *size);
    if (bytes && !is_mesh) (void)snprintf(self->others + strlen(self->others), 100, "%s;", path);
    return true;
}

static bool load_with(disk *self, const void *mesh, size_t size, mote_mesh_decoder *decoder) {
    *self = (disk){mesh, size};
    mote_effect_options options = {.read_file = read_pretended, .decode_mesh = decoder, .user = self};
    mote_effect *effect = mote_effect_parse(
        "{mote: 1, emitters: [{emit: {bursts: [{count: 1}]}, draw: {type: 'mesh', mesh: 'art/a.mesh'}}]}", &options,
        &self->error);
    if (!effect) return false;
    mote_world *world = mote_world_create(NULL, NULL);
    mote_play(world, effect, NULL);
    const mote_mesh *drawn = mote_world_draw(world, NULL)->batches->material->mesh;
    self->index_count = drawn->index_count;
    int first = 0;
    for (int i = 1; i < 3; i++) {
        const float *best = drawn->vertices[drawn->indices[first]].position,
                    *next = drawn->vertices[drawn->indices[i]].position;
        if (next[0] + next[1] < best[0] + best[1]) first = i;
    }
    for (int i = 0; i < 3; i++) self->corners[i] = drawn->vertices[drawn->indices[(first + i) % 3]];
    mote_world_destroy(world);
    mote_effect_release(effect);
    return true;
}

static bool load(disk *self, const char *text) {
    return load_with(self, text, strlen(text), mote_mesh_decode);
}

static void assert_triangle(const disk *self, const float wanted[9]) {
    if (!self->index_count) fail_with("%s", self->error.message);
    assert_int_equal(self->index_count, 3);
    for (int i = 0; i < 9; i++) assert_near(self->corners[i / 3].position[i % 3], wanted[i], 1e-5);
    assert_near(self->corners[0].normal[2], 1, 1e-5);
}

#define GLTF(buffer, nodes)                                                                                            \
    "{\"asset\": {\"version\": \"2.0\"}, \"scene\": 0, \"scenes\": [{\"nodes\": [0]}], \"nodes\": [" nodes "],"        \
    "\"meshes\": [{\"primitives\": [{\"attributes\": {\"POSITION\": 0, \"TEXCOORD_0\": 1}}]}],"                        \
    "\"accessors\": [{\"bufferView\": 0, \"componentType\": 5126, \"count\": 3, \"type\": \"VEC3\"},"                  \
    "{\"bufferView\": 0, \"byteOffset\": 36, \"componentType\": 5126, \"count\": 3, \"type\": \"VEC2\"}],"             \
    "\"bufferViews\": [{\"buffer\": 0, \"byteLength\": 60}], \"buffers\": [{" buffer "\"byteLength\": 60}]}"
#define GLTF_AT(uri) GLTF("\"uri\": \"" uri "\",", "{\"mesh\": 0}")

#define STL                                                                                                            \
    "solid a\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 2 0 0\nvertex 0 3 0\nendloop\nendfacet\nendsolid\n"
#define PLY(count)                                                                                                     \
    "ply\nformat ascii 1.0\nelement vertex " count "\nproperty float x\nproperty float y\nproperty float z\n"          \
    "element face 1\nproperty list uchar int vertex_indices\nend_header\n0 0 0\n2 0 0\n0 3 0\n3 0 1 2\n"

/* In centimetres, with z up. */
#define FBX                                                                                                               \
    "; FBX 7.4.0 project file\nFBXHeaderExtension: {\nFBXVersion: 7400\n}\nGlobalSettings: {\nProperties70: {\n"          \
    "P: \"UpAxis\", \"int\", \"Integer\", \"\",2\nP: \"FrontAxis\", \"int\", \"Integer\", \"\",1\n"                       \
    "P: \"FrontAxisSign\", \"int\", \"Integer\", \"\",-1\nP: \"UnitScaleFactor\", \"double\", \"Number\", \"\",1\n}\n}\n" \
    "Objects: {\nGeometry: 1, \"Geometry::\", \"Mesh\" {\nVertices: *9 {\na: 0,0,0,200,0,0,0,0,300\n}\n"                  \
    "PolygonVertexIndex: *3 {\na: 0,1,-3\n}\n}\nModel: 2, \"Model::a\", \"Mesh\" {\nVersion: 232\n}\n}\n"                 \
    "Connections: {\nC: \"OO\",2,0\nC: \"OO\",1,2\n}\n"

TEST(every_format_gives_the_same_triangle) {
    disk self;
    static const char *const texts[] = {
        STL, PLY("3"), FBX, GLTF_AT("a.bin"), "\xef\xbb\xbf" STL, "\xef\xbb\xbf" GLTF_AT("a.bin")};
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++) {
        load(&self, texts[i]);
        assert_triangle(&self, triangle);
    }
    assert_near(self.corners[1].uv[0], 1, 0);
    assert_near(self.corners[1].uv[1], 0.25, 0);

    uint8_t stl[84 + 50] = {'s', 'o', 'l', 'i', 'd', [80] = 1};
    memcpy(stl + 84 + 12, triangle, 36);
    load_with(&self, stl, sizeof stl, mote_mesh_decode);
    assert_triangle(&self, triangle);

    struct {
        uint32_t header[5];
        char json[600];
        uint32_t chunk[2];
        float floats[15];
    } glb = {{0x46546c67, 2, sizeof glb, sizeof glb.json, 0x4e4f534a}, GLTF("", "{\"mesh\": 0}"), {60, 0x4e4942}};
    memset(glb.json + strlen(glb.json), ' ', sizeof glb.json - strlen(glb.json));
    memcpy(glb.floats, triangle, sizeof triangle);
    load_with(&self, &glb, sizeof glb, mote_mesh_decode);
    assert_triangle(&self, triangle);
}

TEST(nodes_place_their_meshes_and_a_mirrored_one_keeps_its_outside) {
    disk self;
    load(&self, GLTF("\"uri\": \"a.bin\",",
                     "{\"children\": [1], \"translation\": [5, 0, 1]}, {\"mesh\": 0, \"scale\": [-1, 1, 1]}"));
    assert_triangle(&self, (float[]){3, 0, 1, 5, 0, 1, 5, 3, 1});
}

static bool decode_bare(void *user, const mote_mesh_file *file, mote_error *error) {
    mote_mesh_file bare = *file;
    bare.is_bare = true;
    bool done = mote_mesh_decode(user, &bare, error);
    assert_contains(error->message, "of its several meshes");
    return done;
}

TEST(a_bare_mesh_is_the_first_nodes_as_it_is_stored) {
    const char *text =
        GLTF("\"uri\": \"a.bin\",", "{\"mesh\": 0, \"children\": [1], \"translation\": [5, 0, 1]}, {\"mesh\": 0}");
    disk self;
    load_with(&self, text, strlen(text), decode_bare);
    assert_triangle(&self, (float[]){0, 0, 0, 2, 0, 0, 0, 3, 0});
}

TEST(a_buffer_is_read_once_from_the_meshs_folder_and_never_from_outside_the_root) {
    disk self;
    assert_true(load(&self, GLTF_AT("my%20data/a.bin")));
    assert_string_equal(self.others, "art/my data/a.bin;");
    assert_false(load(&self, GLTF_AT("../../a.bin")));
    assert_contains(self.error.message, "outside");
    assert_string_equal(self.others, "");
}

TEST(what_is_not_read_is_named) {
    disk self;
    assert_false(load(&self, "BLENDER-v402"));
    assert_contains(self.error.message, "in the Blender format");
    assert_false(load_with(&self, STL, strlen(STL), NULL));
    assert_contains(self.error.message, "in the STL format; export it as OBJ, or in C set decode_mesh");
    assert_false(load(&self, "{\"asset\": 1"));
    assert_contains(self.error.message, "the glTF mesh cannot be read");
}

TEST(a_mesh_that_is_cut_short_is_refused) {
    disk self;
    static const char *const texts[] = {STL, PLY("3"), GLTF_AT("a.bin")};
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++) {
        for (size_t size = 0; size + 8 < strlen(texts[i]); size++)
            assert_false(load_with(&self, texts[i], size, mote_mesh_decode));
    }
    assert_false(load(&self, PLY("2000000000")));
    assert_contains(self.error.message, "cut short");
}

TEST(a_mesh_on_which_assimp_aborts_is_refused_without_a_word_printed) {
    char no_corners[] = PLY("3");
    *strstr(no_corners, "3 0 1 2") = '0';
    FILE *heard = tmpfile();
    int standard_error = dup(STDERR_FILENO);
    dup2(fileno(heard), STDERR_FILENO);
    disk self;
    bool is_read = load(&self, no_corners);
    dup2(standard_error, STDERR_FILENO);
    close(standard_error);
    assert_false(is_read);
    assert_contains(self.error.message, "the PLY mesh cannot be read");
    assert_int_equal(lseek(fileno(heard), 0, SEEK_END), 0);
    fclose(heard);
}

/* The file's first letter says how. */
static bool misbehave(void *user, const mote_mesh_file *file, mote_error *error) {
    (void)user;
    const volatile char *how = file->bytes;
    if (*how == 'a') abort();
    if (*how == 'e') _exit(0);
    while (*how == 's') continue;
    for (int mib = 0; *how == 'm' && mib < 1024; mib++) {
        volatile char *block = malloc(1 << 20);
        for (int at = 0; block && at < 1 << 20; at += 4096) block[at] = 1;
    }
    mote_mesh part = {0, 3, 3, (mote_mesh_vertex[3]){0}, (uint32_t[]){0, 1, *how == 'i' ? 3 : 2}};
    return file->add(file->context, &part, error);
}

static bool count_part(void *count, const mote_mesh *part, mote_error *error) {
    (void)part, (void)error;
    return ++*(int *)count;
}

TEST(a_decoder_that_crashes_or_runs_away_only_fails) {
    static const char *const cases[][2] = {{"aborts", "damaged"},
                                           {"exits", "damaged"},
                                           {"indexes wrongly", "damaged"},
                                           {"spins", "too long"},
                                           {"memory grows", "too much memory"}};
    int parts = 0;
    mote_error error;
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        mote_mesh_file file = {cases[i][0], 1, &parts, NULL, count_part};
        assert_false(mote_decode_in_child(misbehave, NULL, &file, "PLY", &error));
        assert_contains(error.message, cases[i][1]);
    }
    assert_true(
        mote_decode_in_child(misbehave, NULL, &(mote_mesh_file){"fine", 1, &parts, NULL, count_part}, "", NULL));
    assert_int_equal(parts, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_format_gives_the_same_triangle),
        cmocka_unit_test(nodes_place_their_meshes_and_a_mirrored_one_keeps_its_outside),
        cmocka_unit_test(a_bare_mesh_is_the_first_nodes_as_it_is_stored),
        cmocka_unit_test(a_buffer_is_read_once_from_the_meshs_folder_and_never_from_outside_the_root),
        cmocka_unit_test(a_mesh_that_is_cut_short_is_refused),
        cmocka_unit_test(a_mesh_on_which_assimp_aborts_is_refused_without_a_word_printed),
        cmocka_unit_test(a_decoder_that_crashes_or_runs_away_only_fails),
        cmocka_unit_test(what_is_not_read_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
