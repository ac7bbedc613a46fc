/* What a frame is made of, as tables. <mote/frame.h> says the same for people to read, and geometry/layouts.h checks
 * that the two agree. The compiler, the OpenGL renderer, the shaders' declarations, the WebAssembly glue and the
 * TypeScript types are all expanded from here.
 *
 * This file holds macros alone, because the build also runs it through the preprocessor to make TypeScript. */
#ifndef MOTE_GEOMETRY_TABLES_H
#define MOTE_GEOMETRY_TABLES_H

/* X(NAME, name, number, source factor, factor of what is behind, whether it changes the picture's alpha) */
#define BLENDS(X)                                                                                                      \
    X(ALPHA, alpha, 0, ONE, ONE_MINUS_SRC_ALPHA, true)                                                                 \
    X(ADD, add, 1, ONE, ONE, false)                                                                                    \
    X(MULTIPLY, multiply, 2, DST_COLOR, ONE_MINUS_SRC_ALPHA, false)                                                    \
    X(SCREEN, screen, 3, ONE, ONE_MINUS_SRC_COLOR, false)                                                              \
    X(OPAQUE, opaque, 4, ONE, ZERO, true)

/* The members of mote_material between its blend and its shader: X(type, member, name in TypeScript, key).
 * `key` is the field of an effect's `draw` that gives the numbers, which may change as it plays. It is NULL for a
 * member that the compiler works out in some other way. Each member reaches the shaders as the uniform u_MEMBER. */
#define MATERIAL_MEMBERS(X)                                                                                            \
    X(boolean, nearest, nearest, NULL)                                                                                 \
    X(boolean, depth_test, depthTest, NULL)                                                                            \
    X(float, intensity, intensity, "intensity")                                                                        \
    X(float, softness, softness, "softness")                                                                           \
    X(float, cell_scale, cellScale, NULL)                                                                              \
    X(int, frames, frames, NULL)                                                                                       \
    X(vec2, pivot, pivot, "pivot")                                                                                     \
    X(float, attenuation, attenuation, "attenuation")                                                                  \
    X(float, reference_height, referenceHeight, "reference_height")                                                    \
    X(float, line_width, lineWidth, "width")                                                                           \
    X(float, shading, shading, "shading")                                                                              \
    X(boolean, repeats, repeats, NULL)                                                                                 \
    X(boolean, culls_back, cullsBack, NULL)

/* X(NAME, name, record) */
#define BATCH_KINDS(X)                                                                                                 \
    X(SPRITES, sprites, mote_sprite)                                                                                   \
    X(POINTS, points, mote_sprite)                                                                                     \
    X(QUADS, quads, mote_quad)                                                                                         \
    X(LINES, lines, mote_quad)                                                                                         \
    X(MESHES, meshes, mote_model)                                                                                      \
    X(STRIPS, strips, mote_strip_point)

/* The members of each record: X(record, type, member, offset in bytes). A u16 is a 16-bit whole number, and an rgba16
 * is four of them with 65535 for 1. Every record begins with its position, and ends with its cell. */
#define SPRITE_MEMBERS(X, record)                                                                                      \
    X(record, vec3, position, 0)                                                                                       \
    X(record, float, width, 12)                                                                                        \
    X(record, float, height, 16)                                                                                       \
    X(record, rgba16, color, 20)                                                                                       \
    X(record, u16, angle, 28)                                                                                          \
    X(record, u16, cell, 30)

#define QUAD_MEMBERS(X, record)                                                                                        \
    X(record, vec3, position, 0)                                                                                       \
    X(record, vec3, right, 12)                                                                                         \
    X(record, vec3, up, 24)                                                                                            \
    X(record, rgba16, color, 36)                                                                                       \
    X(record, u16, weight, 44)                                                                                         \
    X(record, u16, cell, 46)

#define MODEL_MEMBERS(X, record)                                                                                       \
    X(record, vec3, position, 0)                                                                                       \
    X(record, mat3, axes, 12)                                                                                          \
    X(record, float, padding, 48)                                                                                      \
    X(record, rgba16, color, 52)                                                                                       \
    X(record, u16, unused, 60)                                                                                         \
    X(record, u16, cell, 62)

#define STRIP_POINT_MEMBERS(X, record)                                                                                 \
    X(record, vec3, position, 0)                                                                                       \
    X(record, float, u, 12)                                                                                            \
    X(record, float, width, 16)                                                                                        \
    X(record, rgba16, color, 20)                                                                                       \
    X(record, u16, link, 28)                                                                                           \
    X(record, u16, cell, 30)

/* A mesh's vertex is no record, but it reaches the shaders in the same way. */
#define MESH_VERTEX_MEMBERS(X, record)                                                                                 \
    X(record, vec3, position, 0)                                                                                       \
    X(record, vec3, normal, 12)                                                                                        \
    X(record, vec2, uv, 24)

/* X(record, its members) */
#define RECORDS(X)                                                                                                     \
    X(mote_sprite, SPRITE_MEMBERS)                                                                                     \
    X(mote_quad, QUAD_MEMBERS)                                                                                         \
    X(mote_model, MODEL_MEMBERS)                                                                                       \
    X(mote_strip_point, STRIP_POINT_MEMBERS)                                                                           \
    X(mote_mesh_vertex, MESH_VERTEX_MEMBERS)

#endif
