/* A Unity project on a real disk: assets by guid, prefabs within prefabs, and large scenes. */
#define _XOPEN_SOURCE 700 /* NOLINT: the name by which POSIX is asked for nftw */

#include "unity_text.h"

#include <ftw.h>
#include <sys/stat.h>
#include <unistd.h>

#define GUID(digit) #digit "0123456789abcdef0123456789abcde"
#define ASSET(digit) "{fileID: 1, guid: " GUID(digit) ", type: 2}"
#define BUILT_IN(id) "{fileID: " #id ", guid: 0000000000000000f000000000000000}"

static char scratch[] = "unity-XXXXXX";

static void write_file(const char *path, const char *text) {
    FILE *file = fopen(path, "wb");
    assert_true(file && fputs(text, file) >= 0 && fclose(file) == 0);
}

static void declare(const char *path, const char *guid, const char *settings) {
    write_file(text_of("%s.meta", path), text_of("fileFormatVersion: 2\nguid: %s\n%s", guid, settings));
}

static bool write_bytes(void *file, const void *bytes, size_t size) {
    return fwrite(bytes, 1, size, file) == size;
}

static void write_image(const char *path) {
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    assert_int_equal(mote_png_encode(&(mote_image){1, 1, (uint8_t[]){60, 60, 60, 255}}, write_bytes, file, NULL),
                     MOTE_OK);
    assert_int_equal(fclose(file), 0);
}

static int make_project(__attribute__((unused)) void **state) {
    static const char *const folders[] = {"game", "game/Assets", "game/Assets/Art", "game/ProjectSettings", "outside"};
    if (!mkdtemp(scratch) || chdir(scratch)) return -1;
    for (size_t i = 0; i < sizeof folders / sizeof *folders; i++) assert_int_equal(mkdir(folders[i], 0700), 0);
    write_file("game/ProjectSettings/ProjectVersion.txt", "");
    write_image("game/Assets/Art/puff.png");
    declare("game/Assets/Art/puff.png", GUID(a), "TextureImporter:\n  alphaUsage: 2\n");
    declare("game/Assets/Art/glow.mat", GUID(b), "");
    write_image("outside/secret.png");
    declare("outside/secret.png", GUID(c), "");
    declare("game/Assets/Art/link.png", GUID(d), "");
    return symlink("../../outside", "game/Assets/Linked") ||
           symlink("../../../outside/secret.png", "game/Assets/Art/link.png");
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

static int remove_project(__attribute__((unused)) void **state) {
    return chdir("..") || nftw(scratch, remove_entry, 8, FTW_DEPTH | FTW_PHYS); /* NOLINT(concurrency-mt-unsafe) */
}

/* As a file in the project's Assets folder. */
static bool try_in_project(trial *self, const char *text) {
    mote_import_destroy(self->import);
    self->warnings[0] = 0;
    self->options.name = "game/Assets/a.prefab";
    self->options.report = hear_warning;
    self->options.user = self;
    self->import = mote_import_parse(text, strlen(text), &self->options, &self->error);
    return self->import != NULL;
}

static const char *import_in_project(trial *self, const char *text) {
    if (!try_in_project(self, text)) fail_with("%s", self->error.message);
    return mote_import_effect(self->import, 0)->text;
}

static void write_material(const char *shader, const char *texture, const char *properties) {
    write_file(
        "game/Assets/Art/glow.mat",
        text_of(
            "%s--- !u!21 &1\nMaterial: {m_Name: Glow, m_Shader: %s, m_SavedProperties: {m_TexEnvs: [{_MainTex: {m_Texture: %s}}], m_Floats: [%s]}}\n",
            UNITY, shader, texture, properties));
}

static const char *painted(trial *self, const char *shader, const char *texture, const char *properties) {
    write_material(shader, texture, properties);
    return import_in_project(
        self, text_of("%s%s", UNITY, unity_object(1, "Jet", "", BURST(1), "m_Materials: [" ASSET(b) "]")));
}

TEST(a_material_and_its_texture_are_found_by_guid) {
    trial self = {0};
    assert_contains(
        painted(&self, BUILT_IN(200), ASSET(a), "{_TintColor: {r: 0.5, g: 0.25, b: 0, a: 0.25}}, {_DstBlend: 0}"),
        "draw: { texture: \"a.mote.png\", blend: \"add\", color: \"#ff8000\", opacity: 0.5 }");
    assert_string_equal(self.warnings, "");
    const mote_imported_asset *asset = mote_import_asset(self.import, 0);
    uint8_t pixel[4];
    assert_true(mote_image_decode(NULL, asset->bytes, asset->size, &(mote_image){1, 1, pixel}, NULL));
    assert_int_equal(pixel[3], 60);

    assert_contains(painted(&self, BUILT_IN(211), ASSET(a),
                            "{_Color: {r: 4, g: 0, b: 0, a: 1}}, {_TintColor: {r: 0}}, {_DstBlend: 10}"),
                    "draw: { texture: \"a.mote.png\", color: \"#ff0000\", intensity: 4 }");
    mote_import_destroy(self.import);
}

TEST(a_custom_shader_is_named_and_gives_its_blend) {
    trial self = {0};
    write_file("game/Assets/Art/Haze.shader", "Shader \"Haze\" { SubShader { Blend SrcAlpha One\n} }");
    declare("game/Assets/Art/Haze.shader", GUID(e), "");
    assert_contains(painted(&self, ASSET(e), ASSET(a), "{_DstBlend: 0}"), "blend: \"add\"");
    assert_contains(self.warnings, "the shader Haze.shader of Glow is not carried over");
    mote_import_destroy(self.import);
}

TEST(no_link_leads_out_of_the_project) {
    trial self = {0};
    painted(&self, BUILT_IN(200), ASSET(c), "");
    assert_null(mote_import_asset(self.import, 0));
    assert_contains(self.warnings, GUID(c) " is not found");
    painted(&self, BUILT_IN(200), ASSET(d), "");
    assert_null(mote_import_asset(self.import, 0));
    assert_contains(self.warnings, "is not in the project's folder");
    self.options.asset_root = "outside";
    painted(&self, BUILT_IN(200), ASSET(c), "");
    assert_non_null(mote_import_asset(self.import, 0));
    mote_import_destroy(self.import);
}

TEST(sprites_are_cut_out_and_played_in_their_order) {
    FILE *file = fopen("game/Assets/Art/atlas.png", "wb");
    uint8_t pixels[] = {10, 0, 0, 255, 20, 0, 0, 255, 30, 0, 0, 255, 40, 0, 0, 255};
    assert_int_equal(mote_png_encode(&(mote_image){2, 2, pixels}, write_bytes, file, NULL), MOTE_OK);
    assert_int_equal(fclose(file), 0);
    declare(
        "game/Assets/Art/atlas.png", GUID(f),
        "TextureImporter: {spriteMode: 2, spriteSheet: {sprites: [{internalID: 1, rect: {x: 0, y: 1}}, {internalID: 2, rect: {x: 1, y: 0}}]}}");
    trial self = {0};
    const char *system =
        BURST(1) ", UVModule: {enabled: 1, mode: 1, tilesX: 9, frameOverTime: {scalar: 0.5}, "
                 "sprites: [{sprite: {fileID: 2, guid: " GUID(f) "}}, {sprite: {fileID: 1, guid: " GUID(f) "}}]}";
    const char *text = import_in_project(&self, text_of("%s%s", UNITY, unity_object(1, "Jet", "", system, "")));
    assert_contains(text, "{ type: \"animate\", value: 1 }");
    assert_contains(text, "sheet: { columns: 2, rows: 1 }");
    const mote_imported_asset *asset = mote_import_asset(self.import, 0);
    assert_true(mote_image_decode(NULL, asset->bytes, asset->size, &(mote_image){2, 1, pixels}, NULL));
    assert_int_equal(pixels[0], 40);
    assert_int_equal(pixels[4], 10);
    mote_import_destroy(self.import);
}

#define CHANGE(target, path, value)                                                                                    \
    "{target: {fileID: " #target "}, propertyPath: '" path "', value: " #value ", objectReference: {fileID: 0}}"
#define INSTANCE(id, source, parent, changes)                                                                          \
    "--- !u!1001 &" #id                                                                                                \
    "\nPrefabInstance: {m_SourcePrefab: " ASSET(source) ", m_Modification: {m_TransformParent: {fileID: " #parent      \
                                                        "}, m_Modifications: [" changes "]}}\n"

TEST(instances_override_their_prefabs_and_leave_them_alone) {
    write_file("game/Assets/inner.prefab",
               text_of("%s%s", UNITY, unity_object(1, "Jet", "m_LocalPosition: {x: 0}", BURST(1), "")));
    declare("game/Assets/inner.prefab", GUID(1), "");
    write_file("game/Assets/middle.prefab", UNITY INSTANCE(64, 1, 0,
                                                           CHANGE(13, "InitialModule.startSize.scalar", 2) ", " CHANGE(
                                                               13, "InitialModule.startLifetime.scalar", 9)));
    declare("game/Assets/middle.prefab", GUID(2), "");

    /* An object of a nested prefab has its own id and its instance's, joined by exclusive or. */
    trial self = {0};
    const char *text = import_in_project(
        &self,
        UNITY "--- !u!4 &5\nTransform: {m_LocalScale: {x: 3, y: 3, z: 3}}\n" INSTANCE(
            7, 2, 5,
            CHANGE(77, "InitialModule.startSize.scalar", 4) ", " CHANGE(76, "m_LocalPosition.x", 2) ", " CHANGE(
                75, "m_Name",
                Big) ", " CHANGE(77, "EmissionModule.m_BurstCount",
                                 2) ", " CHANGE(77, "EmissionModule.m_Bursts.Array.size",
                                                2) ", " CHANGE(77,
                                                               "EmissionModule.m_Bursts.Array.data[1].countCurve.scalar",
                                                               5)) INSTANCE(8, 1, 5, ""));
    const sight *seen = see_effect(text, "Big", 0);
    assert_int_equal(seen->count, 6);
    expect_all(seen, seen->width, 4);
    expect_all(seen, seen->life, 9);
    expect_all(seen, seen->x, 6);
    seen = see_effect(text, "Jet", 0);
    assert_int_equal(seen->count, 1);
    expect_all(seen, seen->width, 1);
    expect_all(seen, seen->x, 0);

    write_file("game/Assets/middle.prefab", UNITY INSTANCE(64, 2, 0, ""));
    assert_false(try_in_project(&self, UNITY INSTANCE(7, 2, 0, "")));
    assert_contains(self.error.message, "in a circle");
}

static void count_image(void *user, const char *path) {
    if (strcmp(path + strlen(path) - 4, ".png") == 0) append_line(((trial *)user)->paths_tried, 1024, "image");
}

static size_t peak_for(int systems) {
    char *scene = malloc((size_t)systems * 1024), *end = scene;
    assert_non_null(scene);
    end += sprintf(end, "%s", UNITY);
    for (int i = 1; i <= systems; i++)
        end += sprintf(end, "%s", unity_object(i, "Jet", "", BURST(1), "m_Materials: [" ASSET(b) "]"));
    counting_heap heap = {0};
    trial self = {.options = {.allocator = counting_allocator(&heap), .on_file = count_image}};
    import_in_project(&self, scene);
    assert_non_null(mote_import_effect(self.import, systems - 1));
    assert_null(mote_import_asset(self.import, 1));
    assert_string_equal(self.paths_tried, "image\n");
    mote_import_destroy(self.import);
    free(scene);
    return heap.peak_bytes;
}

TEST(a_large_scene_reads_its_texture_once_and_grows_evenly) {
    write_material(BUILT_IN(200), ASSET(a), "");
    assert_in_range(peak_for(1000), 0, 5 * peak_for(250));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_material_and_its_texture_are_found_by_guid),
        cmocka_unit_test(a_custom_shader_is_named_and_gives_its_blend),
        cmocka_unit_test(no_link_leads_out_of_the_project),
        cmocka_unit_test(sprites_are_cut_out_and_played_in_their_order),
        cmocka_unit_test(instances_override_their_prefabs_and_leave_them_alone),
        cmocka_unit_test(a_large_scene_reads_its_texture_once_and_grows_evenly),
    };
    return cmocka_run_group_tests(tests, make_project, remove_project);
}
