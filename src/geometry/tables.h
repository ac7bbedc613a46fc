/* What a frame is made of, as tables. <mote/frame.h> says the same for people to read, and geometry/layouts.h checks
 * that the two agree. The compiler, the OpenGL renderer, the shaders' declarations, the WebAssembly glue and the
 * TypeScript types are all expanded from here.
 *
 * This file holds macros alone, because the build also runs it through the preprocessor to make TypeScript. */
#ifndef MOTE_GEOMETRY_TABLES_H
#define MOTE_GEOMETRY_TABLES_H

/* X(NAME, name, source factor, factor of what is behind, whether it changes the picture's alpha) */
#define BLENDS(X)                                                                                                      \
    X(ALPHA, alpha, ONE, ONE_MINUS_SRC_ALPHA, true)                                                                    \
    X(ADD, add, ONE, ONE, false)                                                                                       \
    X(MULTIPLY, multiply, DST_COLOR, ONE_MINUS_SRC_ALPHA, false)                                                       \
    X(SCREEN, screen, ONE, ONE_MINUS_SRC_COLOR, false)                                                                 \
    X(OPAQUE, opaque, ONE, ZERO, true)

/* The members of mote_material after its texture, mesh and blend: X(type, member, name in TypeScript, key).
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
    X(float, shading, shading, "shading")

/* X(NAME, name, record) */
#define BATCH_KINDS(X)                                                                                                 \
    X(SPRITES, sprites, mote_sprite)                                                                                   \
    X(POINTS, points, mote_sprite)                                                                                     \
    X(QUADS, quads, mote_quad)                                                                                         \
    X(LINES, lines, mote_quad)                                                                                         \
    X(MESHES, meshes, mote_model)                                                                                      \
    X(STRIPS, strips, mote_segment)

#endif
