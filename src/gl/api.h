/* The part of OpenGL that the renderer uses. It is declared here because Windows ships no header beyond 1.1. */
#ifndef MOTE_GL_API_H
#define MOTE_GL_API_H

#include "mote/gl.h"

#ifdef _WIN32
#define GL_CALL __stdcall
#else
#define GL_CALL
#endif

enum {
    GL_ZERO = 0,
    GL_ONE = 1,
    GL_MAP_WRITE_BIT = 0x0002,
    GL_TRIANGLES = 0x0004,
    GL_TRIANGLE_STRIP = 0x0005,
    GL_MAP_INVALIDATE_BUFFER_BIT = 0x0008,
    GL_LEQUAL = 0x0203,
    GL_GEQUAL = 0x0206,
    GL_ONE_MINUS_SRC_COLOR = 0x0301,
    GL_ONE_MINUS_SRC_ALPHA = 0x0303,
    GL_DST_COLOR = 0x0306,
    GL_BACK = 0x0405,
    GL_CW = 0x0900,
    GL_CCW = 0x0901,
    GL_CULL_FACE = 0x0B44,
    GL_CULL_FACE_MODE = 0x0B45,
    GL_FRONT_FACE = 0x0B46,
    GL_DEPTH_TEST = 0x0B71,
    GL_DEPTH_WRITEMASK = 0x0B72,
    GL_DEPTH_FUNC = 0x0B74,
    GL_BLEND = 0x0BE2,
    GL_UNPACK_ROW_LENGTH = 0x0CF2,
    GL_UNPACK_SKIP_ROWS = 0x0CF3,
    GL_UNPACK_SKIP_PIXELS = 0x0CF4,
    GL_UNPACK_ALIGNMENT = 0x0CF5,
    GL_MAX_TEXTURE_SIZE = 0x0D33,
    GL_TEXTURE_2D = 0x0DE1,
    GL_UNSIGNED_BYTE = 0x1401,
    GL_UNSIGNED_INT = 0x1405,
    GL_RGBA = 0x1908,
    GL_VERSION = 0x1F02,
    GL_NEAREST = 0x2600,
    GL_LINEAR = 0x2601,
    GL_LINEAR_MIPMAP_NEAREST = 0x2701,
    GL_TEXTURE_MAG_FILTER = 0x2800,
    GL_TEXTURE_MIN_FILTER = 0x2801,
    GL_TEXTURE_WRAP_S = 0x2802,
    GL_TEXTURE_WRAP_T = 0x2803,
    GL_REPEAT = 0x2901,
    GL_FUNC_ADD = 0x8006,
    GL_BLEND_EQUATION_RGB = 0x8009,
    GL_RGBA8 = 0x8058,
    GL_TEXTURE_BINDING_2D = 0x8069,
    GL_UNPACK_SKIP_IMAGES = 0x806D,
    GL_UNPACK_IMAGE_HEIGHT = 0x806E,
    GL_BLEND_DST_RGB = 0x80C8,
    GL_BLEND_SRC_RGB = 0x80C9,
    GL_BLEND_DST_ALPHA = 0x80CA,
    GL_BLEND_SRC_ALPHA = 0x80CB,
    GL_CLAMP_TO_EDGE = 0x812F,
    GL_TEXTURE_MAX_LEVEL = 0x813D,
    GL_TEXTURE0 = 0x84C0,
    GL_ACTIVE_TEXTURE = 0x84E0,
    GL_VERTEX_ARRAY_BINDING = 0x85B5,
    GL_BLEND_EQUATION_ALPHA = 0x883D,
    GL_ARRAY_BUFFER = 0x8892,
    GL_ELEMENT_ARRAY_BUFFER = 0x8893,
    GL_ARRAY_BUFFER_BINDING = 0x8894,
    GL_STREAM_DRAW = 0x88E0,
    GL_STATIC_DRAW = 0x88E4,
    GL_PIXEL_UNPACK_BUFFER = 0x88EC,
    GL_PIXEL_UNPACK_BUFFER_BINDING = 0x88EF,
    GL_MAX_ARRAY_TEXTURE_LAYERS = 0x88FF,
    GL_SAMPLER_BINDING = 0x8919,
    GL_FRAGMENT_SHADER = 0x8B30,
    GL_VERTEX_SHADER = 0x8B31,
    GL_COMPILE_STATUS = 0x8B81,
    GL_LINK_STATUS = 0x8B82,
    GL_CURRENT_PROGRAM = 0x8B8D,
    GL_TEXTURE_2D_ARRAY = 0x8C1A,
    GL_TEXTURE_BINDING_2D_ARRAY = 0x8C1D
};

/* For compute shaders. */
enum {
    GL_MAP_READ_BIT = 0x0001,
    GL_SYNC_FLUSH_COMMANDS_BIT = 0x0001,
    GL_BUFFER_BARRIER_BITS = 0x2241, /* for storage, updates, commands and vertices */
    GL_BUFFER_SIZE = 0x8764,
    GL_STREAM_READ = 0x88E1,
    GL_DYNAMIC_COPY = 0x88EA,
    GL_COPY_READ_BUFFER = 0x8F36,
    GL_COPY_WRITE_BUFFER = 0x8F37,
    GL_DRAW_INDIRECT_BUFFER = 0x8F3F,
    GL_DRAW_INDIRECT_BUFFER_BINDING = 0x8F43,
    GL_SHADER_STORAGE_BUFFER = 0x90D2,
    GL_SHADER_STORAGE_BUFFER_BINDING = 0x90D3,
    GL_SHADER_STORAGE_BUFFER_START = 0x90D4,
    GL_SHADER_STORAGE_BUFFER_SIZE = 0x90D5,
    GL_MAX_COMPUTE_SHADER_STORAGE_BLOCKS = 0x90DB,
    GL_MAX_SHADER_STORAGE_BLOCK_SIZE = 0x90DE,
    GL_SYNC_GPU_COMMANDS_COMPLETE = 0x9117,
    GL_TIMEOUT_EXPIRED = 0x911B,
    GL_WAIT_FAILED = 0x911D,
    GL_COMPUTE_SHADER = 0x91B9
};

/* Result, name without its "gl", and parameters. */
#define GL_FUNCTIONS(X)                                                                                                \
    X(void, ActiveTexture, unsigned)                                                                                   \
    X(void, AttachShader, unsigned, unsigned)                                                                          \
    X(void, BindBuffer, unsigned, unsigned)                                                                            \
    X(void, BindSampler, unsigned, unsigned)                                                                           \
    X(void, BindTexture, unsigned, unsigned)                                                                           \
    X(void, BindVertexArray, unsigned)                                                                                 \
    X(void, BlendEquationSeparate, unsigned, unsigned)                                                                 \
    X(void, BlendFuncSeparate, unsigned, unsigned, unsigned, unsigned)                                                 \
    X(void, BufferData, unsigned, ptrdiff_t, const void *, unsigned)                                                   \
    X(void, BufferSubData, unsigned, ptrdiff_t, ptrdiff_t, const void *)                                               \
    X(void, CompileShader, unsigned)                                                                                   \
    X(unsigned, CreateProgram, void)                                                                                   \
    X(unsigned, CreateShader, unsigned)                                                                                \
    X(void, CullFace, unsigned)                                                                                        \
    X(void, DeleteBuffers, int, const unsigned *)                                                                      \
    X(void, DeleteProgram, unsigned)                                                                                   \
    X(void, DeleteSamplers, int, const unsigned *)                                                                     \
    X(void, DeleteShader, unsigned)                                                                                    \
    X(void, DeleteTextures, int, const unsigned *)                                                                     \
    X(void, DeleteVertexArrays, int, const unsigned *)                                                                 \
    X(void, DepthFunc, unsigned)                                                                                       \
    X(void, DepthMask, unsigned char)                                                                                  \
    X(void, Disable, unsigned)                                                                                         \
    X(void, DrawArraysInstanced, unsigned, int, int, int)                                                              \
    X(void, DrawElementsInstanced, unsigned, int, unsigned, const void *, int)                                         \
    X(void, Enable, unsigned)                                                                                          \
    X(void, EnableVertexAttribArray, unsigned)                                                                         \
    X(void, FrontFace, unsigned)                                                                                       \
    X(void, GenBuffers, int, unsigned *)                                                                               \
    X(void, GenSamplers, int, unsigned *)                                                                              \
    X(void, GenTextures, int, unsigned *)                                                                              \
    X(void, GenVertexArrays, int, unsigned *)                                                                          \
    X(void, GetIntegerv, unsigned, int *)                                                                              \
    X(void, GetProgramInfoLog, unsigned, int, int *, char *)                                                           \
    X(void, GetProgramiv, unsigned, unsigned, int *)                                                                   \
    X(void, GetShaderInfoLog, unsigned, int, int *, char *)                                                            \
    X(void, GetShaderiv, unsigned, unsigned, int *)                                                                    \
    X(const unsigned char *, GetString, unsigned)                                                                      \
    X(int, GetUniformLocation, unsigned, const char *)                                                                 \
    X(unsigned char, IsProgram, unsigned)                                                                              \
    X(void, LinkProgram, unsigned)                                                                                     \
    X(void *, MapBufferRange, unsigned, ptrdiff_t, ptrdiff_t, unsigned)                                                \
    X(void, PixelStorei, unsigned, int)                                                                                \
    X(void, SamplerParameteri, unsigned, unsigned, int)                                                                \
    X(void, ShaderSource, unsigned, int, const char *const *, const int *)                                             \
    X(void, TexImage3D, unsigned, int, int, int, int, int, int, unsigned, unsigned, const void *)                      \
    X(void, TexParameteri, unsigned, unsigned, int)                                                                    \
    X(void, Uniform1f, int, float)                                                                                     \
    X(void, Uniform1i, int, int)                                                                                       \
    X(void, Uniform2fv, int, int, const float *)                                                                       \
    X(void, Uniform3fv, int, int, const float *)                                                                       \
    X(void, Uniform4fv, int, int, const float *)                                                                       \
    X(void, UniformMatrix4fv, int, int, unsigned char, const float *)                                                  \
    X(unsigned char, UnmapBuffer, unsigned)                                                                            \
    X(void, UseProgram, unsigned)                                                                                      \
    X(void, VertexAttribDivisor, unsigned, unsigned)                                                                   \
    X(void, VertexAttribIPointer, unsigned, int, unsigned, int, const void *)

/* Those that only a context with compute shaders has to have. */
#define GL_COMPUTE_FUNCTIONS(X)                                                                                        \
    X(void, BindBufferBase, unsigned, unsigned, unsigned)                                                              \
    X(void, BindBufferRange, unsigned, unsigned, unsigned, ptrdiff_t, ptrdiff_t)                                       \
    X(unsigned, ClientWaitSync, void *, unsigned, uint64_t)                                                            \
    X(void, CopyBufferSubData, unsigned, unsigned, ptrdiff_t, ptrdiff_t, ptrdiff_t)                                    \
    X(void, DeleteSync, void *)                                                                                        \
    X(void, DispatchCompute, unsigned, unsigned, unsigned)                                                             \
    X(void, DrawArraysIndirect, unsigned, const void *)                                                                \
    X(void, DrawElementsIndirect, unsigned, unsigned, const void *)                                                    \
    X(void *, FenceSync, unsigned, unsigned)                                                                           \
    X(void, GetBufferParameteriv, unsigned, unsigned, int *)                                                           \
    X(void, GetInteger64i_v, unsigned, unsigned, int64_t *)                                                            \
    X(void, MemoryBarrier, unsigned)                                                                                   \
    X(void, Uniform1ui, int, unsigned)

typedef struct {
#define DECLARE(result, name, ...) result(GL_CALL *name)(__VA_ARGS__);
    GL_FUNCTIONS(DECLARE)
    GL_COMPUTE_FUNCTIONS(DECLARE)
#undef DECLARE
    bool embedded; /* OpenGL ES */
    bool computes;
    int largest_side, most_layers;
} gl_api;

/* Fails unless a context that is recent enough is current. */
mote_status mote_gl_load_api(gl_api *gl, mote_gl_loader *loader, mote_error *error);

#endif
