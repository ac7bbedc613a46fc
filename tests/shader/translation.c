/* What the translator makes of each construct of its subset. */
#include "shader/translate.h"
#include "support/test.h"

static counting_heap heap;

static const char *translated(const char *source, mote_language language, shader_stage stage) {
    static char result[4096];
    mote_allocator allocator = counting_allocator(&heap);
    shader_text text = {&allocator};
    mote_translate(&text, source, (shader_form){language, stage, .workgroup_size = 64});
    assert_in_range(text.bytes.count, 0, sizeof result - 1);
    const char *made = text.out_of_memory ? "" : text_string(&text);
    memcpy(result, made, strlen(made) + 1);
    mote_text_free(&text);
    assert_int_equal(heap.live_bytes, 0);
    return result;
}

static const char compute[] = "uniform uint u_count;\n"
                              "readonly buffer float speeds[];\n"
                              "buffer atomic_uint tally[];\n"
                              "uniform vec4 u_planes[2];\n"
                              "struct pair { float low, high; };\n"
                              "const float steps[2] = float[](1.0, 2e-3);\n"
                              "float never(float x) { return x; }\n"
                              "int side(pair of, float x) { return x < of.low ? -1 : x > of.high ? 1 : 0; }\n"
                              "void main() {\n"
                              "    uint i = gl_GlobalInvocationID.x, rest;\n"
                              "    for (int k = 0; k < 2; k++) if (i < u_count) rest += 1u; else if (k == 0) break;\n"
                              "    atomicAdd(tally[side(pair(0.0, 1.0), speeds[i])], i <= 2u ? 1u : rest);\n"
                              "}\n";

TEST(wgsl_gets_its_own_declarations_and_statements) {
    assert_string_equal(
        translated(compute, MOTE_LANGUAGE_WGSL, STAGE_COMPUTE),
        "struct uniform_block {\n    u_count: u32,\n    u_planes: array<vec4f, 2>,\n}\n"
        "@group(0) @binding(0) var<uniform> uniforms: uniform_block;\n"
        "@group(0) @binding(1) var<storage> speeds: array<f32>;\n"
        "@group(0) @binding(2) var<storage, read_write> tally: array<atomic<u32>>;\n"
        "struct pair { low: f32, high: f32, }\n"
        "const steps: array<f32, 2> = array(1.0, 2e-3);\n"
        "fn side(of_: pair, x: f32) -> i32 { return select(select(0, 1, x > of_.high), -1, x < of_.low); }\n"
        "@compute @workgroup_size(64) fn main(@builtin(global_invocation_id) gl_GlobalInvocationID: vec3u, ) {\n"
        "    var i: u32 = gl_GlobalInvocationID.x; var rest: u32;\n"
        "    for (var k: i32 = 0; k < 2; k++) { if (i < uniforms.u_count) { rest += 1u; } else if (k == 0) { break; } }\n"
        "    atomicAdd(&tally[side(pair(0.0, 1.0), speeds[i])], select(rest, 1u, i <= 2u));\n"
        "}\n");
}

TEST(bindings_follow_each_interfaces_rules) {
    const char *text = translated(compute, MOTE_LANGUAGE_GLSL_ES, STAGE_COMPUTE);
    assert_contains(text, "#version 310 es\n");
    assert_contains(text, "layout(std430, binding = 1) buffer buffer1 { uint tally[]; };");
    text = translated(compute, MOTE_LANGUAGE_VULKAN, STAGE_COMPUTE);
    assert_contains(text, "set = 2, binding = 0) uniform uniforms {\n    uint u_count;\n    vec4 u_planes[2];\n};");
    assert_contains(text, "set = 0, binding = 0) readonly buffer");
    assert_contains(text, "set = 1, binding = 0) buffer");
}

TEST(conditions_nest) {
    const char *source = "#define A\n#if B || !A\n#define C\n#if A\nfloat no;\n#else\nfloat no;\n#endif\n"
                         "#elif A // this one\nfloat yes;\n#elif A\nfloat no;\n#else\nfloat no;\n#endif\n"
                         "#if C\nfloat no;\n#endif\n";
    assert_string_equal(translated(source, MOTE_LANGUAGE_GLSL, STAGE_VERTEX), "#version 330 core\n\nfloat yes;\n");
}

TEST(running_out_of_memory_is_told_and_leaks_nothing) {
    heap = (counting_heap){0};
    translated(compute, MOTE_LANGUAGE_WGSL, STAGE_COMPUTE);
    for (size_t call = heap.calls; call > 0; call--) {
        heap = (counting_heap){.fail_at = call};
        assert_string_equal(translated(compute, MOTE_LANGUAGE_WGSL, STAGE_COMPUTE), "");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(wgsl_gets_its_own_declarations_and_statements),
        cmocka_unit_test(bindings_follow_each_interfaces_rules),
        cmocka_unit_test(conditions_nest),
        cmocka_unit_test(running_out_of_memory_is_told_and_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
