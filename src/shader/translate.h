/* Shaders are written once, in a subset of GLSL, and translated into each language.
 *
 *     uniform uint u_count;
 *     readonly buffer float speeds[];
 *     buffer atomic_uint tally[];
 *
 *     void main() {
 *         uint i = gl_GlobalInvocationID.x;
 *         if (i < u_count) atomicAdd(tally[speeds[i] > 1.0 ? 1 : 0], 1u);
 *     }
 *
 * The translator knows no types, so the subset is what GLSL ES 3.00 and WGSL can both say:
 * - Nothing is converted unasked. Write 1.0 and 1u, and min(v, vec3(1.0)) for a vector. A constructor takes one type of
 *   number, and a matrix is made from its columns. A shift is by a uint.
 * - Compare vectors with all(equal(a, b)), lessThan and the like. Put brackets round && within ||, and round the
 *   operands of &, |, ^, << and >> unless they are single terms.
 * - `a ? b : c` gives a number or a vector, and may work out both. select(c, b, a) takes a vector of conditions.
 * - A function has one signature, and does not assign to its parameters. It has no `out` parameters: return a struct,
 *   or use a global variable. A function that the last one does not lead to is left out.
 * - Assign to one component or to a whole vector, never to `v.xy`. An assignment, or `i++`, is a statement of its own.
 * - There is `if`, `for` and `while`, but no `switch` or `do`. A `for` declares one variable.
 * - The preprocessor has flags alone: `#define A`, `#if A || !B`, `#elif`, `#else` and `#endif`. Numbers are `const`.
 * - The threads of a compute shader share no memory but buffers. gl_GlobalInvocationID can be read only in main.
 * - The functions on bits take single numbers. expressions.c lists these and the others that WGSL spells otherwise.
 * - `precise` is dropped where the language lacks it. An atomic_uint is read with atomicLoad and set with atomicStore.
 *
 * A declaration has no `layout`. It is one of these, or a struct, a constant, a global variable or a function:
 *
 *     in T name;  out T name;              locations count from 0 in each direction
 *     [flat] varying T name;               `out` in a vertex shader, and `in` in a fragment shader
 *     uniform T name;                      not a bool or a mat2; an array is of vec4
 *     uniform sampler2D name;              or sampler2DArray
 *     [readonly] buffer T name[];
 *
 * In GLSL, uniforms are set by name, and buffers are bound from 0 in the order of their declarations. In the other two,
 * the uniforms make one std140 block in that order. Vulkan's sets are those that SDL 3 asks for, and bindings count
 * from 0 in each. WGSL has all in group 0: the block at 0, and the rest from 1, with each texture followed by its
 * sampler. */
#ifndef MOTE_SHADER_TRANSLATE_H
#define MOTE_SHADER_TRANSLATE_H

#include "mote/shader.h"
#include "shader/text.h"

typedef enum { STAGE_VERTEX, STAGE_FRAGMENT, STAGE_COMPUTE } shader_stage;

typedef struct {
    mote_language language;
    shader_stage stage;
    int workgroup_size; /* along x, for a compute shader */
    bool is_part;       /* of a host's own shader, so it gets no version and no entry point */
} shader_form;

/* Adds the translation to `out`. The entry point is `main` in every language. */
void mote_translate(shader_text *out, const char *source, shader_form form);

#endif
