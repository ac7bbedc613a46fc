/* A printed program, run as a compute shader, gives what the machine gives. */
#include "base/hash.h"
#include "offscreen/context.h"
#include "program/fixture.h"
#include "shader/print.h"
#include "shader/translate.h"

#define GL_GLEXT_PROTOTYPES
#include <GL/glcorearb.h>

enum { MOST_OUTPUTS = 128 };

static test_page page;
static float wanted[MOST_OUTPUTS][PAGE], found[MOST_OUTPUTS][PAGE];

static void load(const program_printer *printer, operand at) {
    if (at.bank == BANK_UNIFORM) {
        mote_text_add(printer->text, mote_float_literal(page.inputs[printer->p->inputs[at.index]][0]).text);
    } else {
        mote_text_print(printer->text, "%s(columns[%uu + i])", at.type == TYPE_NUMBER ? "uintBitsToFloat" : "",
                        at.index * PAGE);
    }
}

static void print_shader(shader_text *source, const program *p) {
    program_printer printer = {source, p, "test", .load = load};
    mote_text_add(source, mote_wide_source);
    mote_text_add(source, "readonly buffer uint columns[];\nbuffer uint outputs[];\n");
    mote_print_tables(&printer);
    mote_text_add(source, "void main() {\n    uint i = gl_GlobalInvocationID.x;\n");
    mote_print_statements(&printer);
    for (int i = 0; i < p->output_count; i++) {
        mote_text_print(source, "    outputs[%du + i] = %s(%s);\n", i * PAGE,
                        p->outputs[i].type == TYPE_NUMBER ? "floatBitsToUint" : "",
                        mote_operand_word(p, p->outputs[i]).text);
    }
    mote_text_add(source, "}\n");
}

static void run_on_gpu(const program *p, offscreen_api api) {
    offscreen_context context;
    mote_error error;
    if (offscreen_context_open(&context, api, &error) != MOTE_OK) fail_with("%s", error.message);
    shader_text source = {&g->arena->allocator}, text = source;
    print_shader(&source, p);
    shader_form form = {api == OFFSCREEN_ES ? MOTE_LANGUAGE_GLSL_ES : MOTE_LANGUAGE_GLSL, STAGE_COMPUTE,
                        .workgroup_size = 64};
    mote_translate(&text, text_string(&source), form);
    GLuint name = glCreateShaderProgramv(GL_COMPUTE_SHADER, 1, (const char *[]){text_string(&text)}), buffers[2];
    char log[2000] = "";
    GLint linked;
    glGetProgramiv(name, GL_LINK_STATUS, &linked);
    glGetProgramInfoLog(name, sizeof log, NULL, log);
    if (!linked) fail_with("%s", log);
    glGenBuffers(2, buffers);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, buffers[0]);
    glBufferData(GL_SHADER_STORAGE_BUFFER, sizeof page.columns, page.columns, GL_STATIC_DRAW);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 1, buffers[1]);
    glBufferData(GL_SHADER_STORAGE_BUFFER, sizeof found, NULL, GL_STATIC_READ);
    glUseProgram(name);
    glDispatchCompute(PAGE / 64, 1, 1);
    glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    memcpy(found, glMapBufferRange(GL_SHADER_STORAGE_BUFFER, 0, sizeof found, GL_MAP_READ_BIT), sizeof found);
    mote_text_free(&source);
    mote_text_free(&text);
    offscreen_context_close(&context);
}

/* With `precise` the numbers are equal. OpenGL ES lacks it, and may round otherwise. */
static void assert_same_on_both(const program *p, const char *const *names) {
    for (int i = 0; i < TEST_COLUMNS * PAGE; i++) {
        float number = (hash_fraction(hash_mix((uint32_t)i + 1)) - 0.4F) * 12;
        page.columns[i / PAGE][i % PAGE] = i % 4 ? number : floorf(number);
    }
    for (int block = 0; block < PAGE_BLOCKS; block++) page.inputs[0][block] = 0.7F;
    run_on_page(p, MOTE_SIMD_SCALAR, &page, PAGE, wanted);
    for (offscreen_api api = OFFSCREEN_GL; api <= OFFSCREEN_ES; api++) {
        run_on_gpu(p, api);
        for (int i = 0; i < p->output_count * PAGE; i++) {
            float a = wanted[i / PAGE][i % PAGE], b = found[i / PAGE][i % PAGE];
            bool is_near = api == OFFSCREEN_ES && !(fabsf(a - b) > 2e-3F * (1 + fabsf(a))) && !isnan(b);
            if (a == b || is_near || (isnan(a) && (isnan(b) || api == OFFSCREEN_ES))) continue;
            fail_with("%s gives %.9g, not %.9g, in lane %d of API %d", names[i / PAGE], b, a, i % PAGE, api);
        }
    }
}

TEST(every_operation_agrees) {
    static instruction steps[OPERATIONS];
    static operand outputs[OPERATIONS];
    const char *names[OPERATIONS];
    int count = 0;
    for (operation op = 0; op < OPERATIONS; op++) {
        if (operation_has(op, READS_CURVE | READS_LOOKUP | MAKES_CALL)) continue;
        outputs[count] = (operand){BANK_REGISTER, (uint8_t)mote_operations[op].result, (unsigned)count};
        steps[count] = (instruction){op, outputs[count]};
        for (int k = 0; k < mote_operations[op].operand_count; k++) {
            steps[count].in[k] = (operand){BANK_COLUMN, (uint8_t)operand_type(op, k), (unsigned)k};
        }
        names[count++] = mote_operations[op].name;
    }
    program p = {steps,
                 .page_count = count,
                 .outputs = outputs,
                 .output_count = count,
                 .registers = count,
                 .columns = TEST_COLUMNS};
    assert_same_on_both(&p, names);
}

TEST(curves_lookups_and_uniforms_agree) {
    static const float entries[] = {5, 0, -2, 0, 1e20F, 0, 7, 0};
    static const char *const names[] = {"linear",      "smooth",    "step",   "long linear",
                                        "long smooth", "long step", "lookup", "uniform"};
    node times[20], values[20], outputs[8];
    for (int i = 0; i < 20; i++) times[i] = number((float)(i - (i > 2)) * 0.5F - 2), values[i] = number(sinf((float)i));
    for (int i = 0; i < 6; i++)
        outputs[i] = mote_graph_curve(g, any_column(0), times, values, i < 3 ? 5 : 20, 1, i % 3);
    outputs[6] = mote_graph_lookup(g, any_column(1), (lookup){4, 2, entries});
    outputs[7] = APPLY(g, OP_MIN, APPLY(g, OP_MUL, any_column(2), APPLY(g, OP_EXP, input(0))), number(FLT_MAX));
    program p = link_outputs(outputs, COUNT_OF(outputs));
    assert_same_on_both(&p, names);
}

TEST(grids_agree) {
    static const char *const names[] = {"full", "flat", "one column"};
    static const lookup shapes[] = {
        {25, 1, .sides = {4, 3, 2}}, {13, 1, .sides = {3, 4, 1}}, {7, 1, .sides = {1, 2, 3}}};
    float entries[25];
    for (int i = 0; i < COUNT_OF(entries); i++) entries[i] = sinf((float)i);
    node place[] = {any_column(0), any_column(1), any_column(2)}, outputs[COUNT_OF(shapes)];
    for (int i = 0; i < COUNT_OF(shapes); i++) {
        lookup grid = shapes[i];
        grid.values = entries;
        outputs[i] = mote_graph_grid(g, place, grid);
    }
    program p = link_outputs(outputs, COUNT_OF(outputs));
    assert_same_on_both(&p, names);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GRAPH_TEST(every_operation_agrees),
        GRAPH_TEST(curves_lookups_and_uniforms_agree),
        GRAPH_TEST(grids_agree),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
