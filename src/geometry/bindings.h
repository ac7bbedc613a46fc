/* All that the shaders of src/shader/drawing are given: their uniforms, vertex inputs and textures. */
#ifndef MOTE_GEOMETRY_BINDINGS_H
#define MOTE_GEOMETRY_BINDINGS_H

#include "geometry/layouts.h"
#include "mote/shader.h"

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

/* The textures, in the order of their declarations. A shader has those up to its last map, or just the first two. */
enum { TEXTURE_UNIT, SCENE_DEPTH_UNIT, SCENE_COLOR_UNIT, FIRST_MAP_UNIT, MOST_UNITS = FIRST_MAP_UNIT + MOTE_MAX_MAPS };

static inline int units_of(const mote_shader *shader) {
    return shader ? FIRST_MAP_UNIT + shader->map_count : SCENE_COLOR_UNIT;
}

static inline bool unit_has_layers(int unit) {
    return unit != SCENE_DEPTH_UNIT && unit != SCENE_COLOR_UNIT;
}

static inline const char *unit_name(int unit) {
    static const char *const names[MOST_UNITS] = {"u_texture", "u_scene_depth", "u_scene_color", "u_map0",
                                                  "u_map1",    "u_map2",        "u_map3",        "u_map4",
                                                  "u_map5",    "u_map6",        "u_map7"};
    return names[unit];
}

/* What a unit with layers shows. */
static inline mote_map map_in_unit(const mote_material *material, int unit) {
    if (unit >= FIRST_MAP_UNIT) return material->shader->maps[unit - FIRST_MAP_UNIT];
    return (mote_map){material->texture, material->repeats, material->nearest};
}

/* The input a_rowN is a uvec4 at location N. Records are instances. */
typedef struct {
    bool of_mesh; /* it is read from the mesh's vertex */
    int record;   /* or else from the record that is this many after the instance's own, from -1 to 2 */
    int offset;   /* bytes */
} vertex_row;

enum { MOST_VERTEX_ROWS = 16 };

/* The rows of the record, or of the four that shape a piece of a strip; then those of a mesh's vertex; and then the
 * channels, which a piece has for both its ends. */
typedef struct {
    vertex_row rows[MOST_VERTEX_ROWS];
    int count, first_channel;
} vertex_layout;

static inline void add_vertex_rows(vertex_layout *layout, vertex_row first, size_t size) {
    for (; size > 0; size -= ROW_BYTES, first.offset += ROW_BYTES) layout->rows[layout->count++] = first;
}

static inline vertex_layout lay_out_vertex(mote_batch_kind kind, const mote_shader *shader) {
    vertex_layout layout = {0};
    int is_strip = kind == MOTE_BATCH_STRIPS;
    for (int record = -is_strip; record <= 2 * is_strip; record++) {
        add_vertex_rows(&layout, (vertex_row){.record = record}, record_size(kind));
    }
    if (kind == MOTE_BATCH_MESHES) add_vertex_rows(&layout, (vertex_row){.of_mesh = true}, sizeof(mote_mesh_vertex));
    layout.first_channel = layout.count;
    for (int record = 0; shader && record <= is_strip; record++) {
        vertex_row first = {.record = record, .offset = (int)record_size(kind)};
        add_vertex_rows(&layout, first, (size_t)shader->channel_count * sizeof(float));
    }
    return layout;
}

#endif
