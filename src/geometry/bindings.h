/* All that the shaders of src/shader/drawing are given: their uniforms, vertex inputs and textures. */
#ifndef MOTE_GEOMETRY_BINDINGS_H
#define MOTE_GEOMETRY_BINDINGS_H

#include "geometry/layouts.h"
#include "geometry/surroundings.h"
#include "mote/pipeline.h"

/* X(type, name), which is u_NAME in a shader. */
#define SINGLE_UNIFORMS(X)                                                                                             \
    X(mat4, view, ) /* from the records' space; it may scale, by the same factor along every axis */                   \
    X(mat4, projection, )                                                                                              \
    X(vec2, viewport, )      /* pixels */                                                                              \
    X(vec2, target_size, )   /* pixels of the framebuffer; 0 if the scene's textures match it pixel for pixel */       \
    X(vec2, depth_to_clip, ) /* multiplier and addend from stored depth to clip depth */                               \
    X(float, log_depth, )    /* stored depth is log2(1 + units along the view) times this */                           \
    X(float, picture_down, ) /* 1 if gl_FragCoord.y grows down the picture, and -1 if it grows up */                   \
    X(vec3, fog_color, )                                                                                               \
    X(vec3, fog, ) /* near depth, far depth and density */                                                             \
    X(int, blend, )                                                                                                    \
    MATERIAL_MEMBERS(X)

/* X(name, length): arrays of vec4. A sheet is its cell's width and height, the cells that are stacked in a layer (below
 * 0 if it repeats), and the last level to read. The material's own texture comes before its maps. */
#define ARRAY_UNIFORMS(X) X(sheets, 1 + MOTE_MAX_MAPS) X(surroundings, MOTE_SURROUNDINGS / 4)

#define STD140_boolean(name) int32_t name
#define STD140_int(name) int32_t name
#define STD140_float(name) float name
#define STD140_vec2(name) _Alignas(8) float name[2]
#define STD140_vec3(name) _Alignas(16) float name[3]
#define STD140_mat4(name) _Alignas(16) float name[16]

typedef struct {
#define DECLARE(type, name, ...) STD140_##type(name);
#define DECLARE_ARRAY(name, length) _Alignas(16) float name[length][4];
    SINGLE_UNIFORMS(DECLARE)
    ARRAY_UNIFORMS(DECLARE_ARRAY)
#undef DECLARE
#undef DECLARE_ARRAY
} uniform_block;

typedef enum { UNIFORM_int, UNIFORM_float, UNIFORM_vec2, UNIFORM_vec3, UNIFORM_vec4, UNIFORM_mat4 } uniform_type;
#define UNIFORM_boolean UNIFORM_int

typedef struct {
    const char *name;
    uniform_type type;
    int length; /* of an array; else 0 */
    size_t offset, size;
} uniform_info;

#define ONE_MORE(...) +1 // NOLINT(bugprone-macro-parentheses): a term of a sum
enum { UNIFORM_COUNT = SINGLE_UNIFORMS(ONE_MORE) ARRAY_UNIFORMS(ONE_MORE) };
#undef ONE_MORE

static inline const uniform_info *uniform_at(int index) {
#define PLACE(name) offsetof(uniform_block, name), sizeof(((uniform_block *)0)->name)
#define DESCRIBE(type, name, ...) {"u_" #name, UNIFORM_##type, 0, PLACE(name)},
#define DESCRIBE_ARRAY(name, length) {"u_" #name, UNIFORM_vec4, length, PLACE(name)},
    static const uniform_info uniforms[UNIFORM_COUNT] = {SINGLE_UNIFORMS(DESCRIBE) ARRAY_UNIFORMS(DESCRIBE_ARRAY)};
#undef PLACE
#undef DESCRIBE
#undef DESCRIBE_ARRAY
    return &uniforms[index];
}

static inline const char *uniform_type_name(uniform_type type) {
    static const char *const names[] = {"int", "float", "vec2", "vec3", "vec4", "mat4"};
    return names[type];
}

enum { MOST_SLOTS = MOTE_SLOT_FIRST_MAP + MOTE_MAX_MAPS };

/* A shader has the slots up to its last map, or just the first two. */
static inline int slots_of(const mote_shader *shader) {
    return shader ? MOTE_SLOT_FIRST_MAP + shader->map_count : MOTE_SLOT_SCENE_COLOR;
}

static inline bool slot_has_layers(int slot) {
    return slot != MOTE_SLOT_SCENE_DEPTH && slot != MOTE_SLOT_SCENE_COLOR;
}

static inline const char *slot_name(int slot) {
    static const char *const names[MOST_SLOTS] = {"u_texture", "u_scene_depth", "u_scene_color", "u_map0",
                                                  "u_map1",    "u_map2",        "u_map3",        "u_map4",
                                                  "u_map5",    "u_map6",        "u_map7"};
    return names[slot];
}

static inline mote_map map_in_slot(const mote_material *material, int slot) {
    if (material->shader && slot >= MOTE_SLOT_FIRST_MAP) return material->shader->maps[slot - MOTE_SLOT_FIRST_MAP];
    if (!slot_has_layers(slot)) return (mote_map){.nearest = slot == MOTE_SLOT_SCENE_DEPTH};
    return (mote_map){material->texture, material->repeats, material->nearest};
}

/* The input a_rowN is at location N. The rows of the record, or of the four that shape a piece of a strip; then those
 * of a mesh's vertex; and then the channels, which a piece has for both its ends. */
typedef struct {
    mote_vertex_input rows[MOTE_MAX_VERTEX_INPUTS];
    int count, first_channel;
} vertex_layout;

static inline void add_vertex_rows(vertex_layout *layout, mote_vertex_input first, size_t size) {
    for (; size > 0; size -= ROW_BYTES, first.offset += ROW_BYTES) layout->rows[layout->count++] = first;
}

static inline vertex_layout lay_out_vertex(mote_batch_kind kind, const mote_shader *shader) {
    vertex_layout layout = {0};
    int is_strip = kind == MOTE_BATCH_STRIPS;
    for (int record = -is_strip; record <= 2 * is_strip; record++) {
        add_vertex_rows(&layout, (mote_vertex_input){.record = record}, record_size(kind));
    }
    if (kind == MOTE_BATCH_MESHES)
        add_vertex_rows(&layout, (mote_vertex_input){.from_mesh = true}, sizeof(mote_mesh_vertex));
    layout.first_channel = layout.count;
    for (int record = 0; shader && record <= is_strip; record++) {
        mote_vertex_input first = {.record = record, .offset = (int)record_size(kind)};
        add_vertex_rows(&layout, first, (size_t)shader->channel_count * sizeof(float));
    }
    return layout;
}

#endif
