/* mote shaders: what it writes, and that glslang takes it. web/test/wgsl.test.js tries the WGSL in a browser. */
#include "command/shell.h"
#include "shader/looks.h"

/* A draw of each kind of batch, with this look. */
static void save_kinds(const char *look) {
    static const char *const kinds[] = {"name: 'a \"b\"\\n'", "type: 'point'", "facing: 'free'",
                                        "type: 'line'",       "type: 'mesh'",  "type: 'ribbon'"};
    char *draws = "";
    for (int i = 0; i < 6; i++) draws = text("%s{%s, %s}, ", draws, kinds[i], look);
    save_effect(text("{draw: [%s]}", draws), "");
}

#define SHADED "shade: [{type: 'erode', map: 'builtin:noise', threshold: 'age'}, {type: 'light'}]"

TEST(each_draw_gets_two_shaders_and_a_description) {
    save_effect("{draw: [{}, {type: 'mesh'}]}", "");
    assert_string_equal(run(0, "mote shaders a.mote.json --language vulkan -o new/folder").out,
                        "new/folder/0-sprites.vert\nnew/folder/0-sprites.frag\nnew/folder/0-sprites.json\n"
                        "new/folder/1-meshes.vert\nnew/folder/1-meshes.frag\nnew/folder/1-meshes.json\n");
    run(0, "mote shaders a.mote.json --language wgsl -o wgsl");
    assert_contains(load("wgsl/1-meshes.frag.wgsl", NULL), "@fragment fn main(");
}

TEST(a_material_that_a_crowd_shares_comes_last) {
    save_effect("{draw: [{texture: 'builtin:disc'}, {blend: 'add'}]}", "");
    assert_contains(run(0, "mote shaders a.mote.json --language glsl -o . | tail -n 1").out, "2-quads.json");
}

static const char *described(const char *file, const char *path) {
    mote_error error;
    size_t size;
    const char *json = load(file, &size);
    mote_document *document = mote_document_parse(json, size, NULL, &error);
    if (!document) fail_with("%s", error.message);
    const mote_node *value = mote_document_find(document, path);
    const char *copy = value ? text("%.*s", (int)(value->end - value->start), json + value->start) : "";
    mote_document_destroy(document);
    return copy;
}

TEST(the_description_tells_the_state_the_inputs_and_the_textures) {
    save_kinds("blend: 'multiply', " SHADED);
    run(0, "mote shaders a.mote.json --language vulkan -o .");
    assert_string_equal(described("0-sprites.json", "name"), "\"a \\u0022b\\u0022\\u000a\"");
    assert_string_equal(described("0-sprites.json", "blend.color"), "[\"dst\", \"one-minus-src-alpha\"]");
    assert_string_equal(described("0-sprites.json", "stride"), "48");
    assert_string_equal(described("4-meshes.json", "inputs.5.from"), "\"mesh\"");
    assert_string_equal(described("5-strips.json", "inputs.0.record"), "-1");
    assert_string_equal(described("5-strips.json", "textures.3.wrap"), "\"repeat\"");

    /* glslang lays out the block by itself. */
    const char *reflected = run(0, "glslangValidator -V -q --reflect-all-block-variables 0-sprites.frag").out;
    for (int i = 0; *described("0-sprites.json", text("uniforms.members.%d", i)); i++) {
        const char *name = described("0-sprites.json", text("uniforms.members.%d.name", i));
        assert_contains(reflected, text("%.*s: offset %s,", (int)strlen(name) - 2, name + 1,
                                        described("0-sprites.json", text("uniforms.members.%d.offset", i))));
    }
    assert_contains(reflected, text("size %s,", described("0-sprites.json", "uniforms.size")));
}

TEST(every_kind_compiles_in_each_glsl) {
    for (int is_shaded = 0; is_shaded < 2; is_shaded++) {
        save_kinds(is_shaded ? SHADED : "");
        run(0,
            "mote shaders a.mote.json --language glsl -o gl && mote shaders a.mote.json --language glsl-es --linear -o es && glslangValidator gl/*.glsl es/*.glsl");
        run(0,
            "mote shaders a.mote.json --language vulkan -o vk && for file in vk/*.vert; do glslangValidator -V $file ${file%%vert}frag && spirv-val vert.spv && spirv-val frag.spv || exit; done");
    }
}

/* SDL_shadercross takes this way to Metal and Direct3D. */
TEST(spirv_cross_translates_the_vulkan_shaders) {
    save("a.mote.json", shaded_text("type: 'ribbon'", SHADED));
    run(0, "mote shaders a.mote.json --language vulkan -o . && glslangValidator -V 1-strips.vert 1-strips.frag");
    run(0, "for file in *.spv; do spirv-cross --msl $file && spirv-cross --hlsl --shader-model 60 $file || exit; done");
}

TEST(wrong_calls_are_explained) {
    assert_contains(run(2, "mote shaders snow -o out").err, "--language");
    assert_contains(run(2, "mote shaders snow --language hlsl -o out").err, "vulkan");
    assert_contains(run(1, "mote shaders missing.mote.json --language glsl -o out").err, "missing.mote.json");
    assert_string_equal(folder_listing(), "");
    assert_contains(run(1, "touch out && mote shaders snow --language glsl -o out").err, "cannot make the folder out");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_FOLDER(each_draw_gets_two_shaders_and_a_description),
        IN_FOLDER(a_material_that_a_crowd_shares_comes_last),
        IN_FOLDER(the_description_tells_the_state_the_inputs_and_the_textures),
        IN_FOLDER(every_kind_compiles_in_each_glsl),
        IN_FOLDER(spirv_cross_translates_the_vulkan_shaders),
        IN_FOLDER(wrong_calls_are_explained),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
