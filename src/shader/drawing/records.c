/* How a vertex shader reads records, which reach it as they lie in memory. */
#include "geometry/bindings.h"
#include "shader/drawing/source.h"

/* The types of geometry/tables.h: what each is in a shader, how many numbers it has, and the bytes of each. */
#define TYPE_float "float", 1, 4
#define TYPE_vec2 "vec2", 2, 4
#define TYPE_vec3 "vec3", 3, 4
#define TYPE_mat3 "mat3", 9, 4
#define TYPE_u16 "float", 1, 2
#define TYPE_rgba16 "vec4", 4, 2

/* A list of them ends with one that has no name. */
typedef struct {
    const char *name, *type;
    uint8_t count, size, offset;
} record_member;

#define MEMBER(record, type, member, offset) {#member, TYPE_##type, offset},
#define LIST(record, MEMBERS) static const record_member record##_members[] = {MEMBERS(MEMBER, record){0}};
RECORDS(LIST)

static void print_reading(shader_text *source, const record_member *member) {
    mote_text_print(source, "    result.%s = %s(", member->name, member->type);
    for (int i = 0, at = member->offset; i < member->count; i++, at += member->size) {
        mote_text_print(source, member->size == 4 ? "%suintBitsToFloat(row%d.%c)" : "%sfloat((row%d.%c", i ? ", " : "",
                        at / ROW_BYTES, "xyzw"[at / 4 % 4]);
        if (member->size == 2) mote_text_add(source, at % 4 ? " >> 16u))" : " & 65535u))");
    }
    mote_text_add(source, member->size == 2 && member->count > 1 ? ") / 65535.0;\n" : ");\n");
}

static void print_record(shader_text *source, const char *name, const record_member *members, size_t size) {
    mote_text_print(source, "\nstruct %s {\n", name);
    for (const record_member *m = members; m->name; m++) mote_text_print(source, "    %s %s;\n", m->type, m->name);
    mote_text_print(source, "};\n\n%s read_%s(", name, name);
    for (int row = 0; row < (int)size / ROW_BYTES; row++)
        mote_text_print(source, "%suvec4 row%d", row ? ", " : "", row);
    mote_text_print(source, ") {\n    %s result;\n", name);
    for (const record_member *m = members; m->name; m++) print_reading(source, m);
    mote_text_add(source, "    return result;\n}\n");
}

/* `along` is 0 at the start of a piece of a strip, and 1 at its end. */
static void print_channels(shader_text *source, const vertex_layout *layout, int rows) {
    mote_text_add(source, "\nvoid pass_channels(float along) {\n");
    for (int row = 0; row < rows; row++) {
        int first = layout->first_channel + row, second = first + rows;
        mote_text_print(source, "    v_channels%d = uintBitsToVec4(a_row%d);\n", row, first);
        if (second >= layout->count) continue;
        mote_text_print(source, "    v_changes%d = (uintBitsToVec4(a_row%d) - v_channels%d) * along;\n", row, second,
                        row);
    }
    mote_text_add(source, "}\n");
}

void mote_print_records(shader_text *source, mote_batch_kind kind, const mote_shader *shader) {
    vertex_layout layout = lay_out_vertex(kind, shader);
    mote_text_add(source, "\n");
    for (int row = 0; row < layout.count; row++) mote_text_print(source, "in uvec4 a_row%d;\n", row);
#define PRINT(record) print_record(source, #record, record##_members, sizeof(record))
#define PRINT_FOR_KIND(NAME, name, record)                                                                             \
    if (kind == MOTE_BATCH_##NAME) PRINT(record);
    BATCH_KINDS(PRINT_FOR_KIND)
    if (kind == MOTE_BATCH_MESHES) PRINT(mote_mesh_vertex);
    print_channels(source, &layout, shader ? shader->channel_count / 4 : 0);
}
