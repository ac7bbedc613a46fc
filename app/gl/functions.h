/* The part of OpenGL that the command itself calls, found through a context's loader. */
#ifndef MOTE_APP_GL_FUNCTIONS_H
#define MOTE_APP_GL_FUNCTIONS_H

#include "mote/gl.h"

#ifdef __APPLE__
#include <OpenGL/gl3.h>
#else
#include <GL/glcorearb.h>
#endif

/* Result, name without its "gl", and parameters. */
#define COMMAND_GL_FUNCTIONS(X)                                                                                        \
    X(void, ActiveTexture, GLenum)                                                                                     \
    X(void, AttachShader, GLuint, GLuint)                                                                              \
    X(void, BindFramebuffer, GLenum, GLuint)                                                                           \
    X(void, BindTexture, GLenum, GLuint)                                                                               \
    X(void, BindVertexArray, GLuint)                                                                                   \
    X(void, BlendFunc, GLenum, GLenum)                                                                                 \
    X(void, BlitFramebuffer, GLint, GLint, GLint, GLint, GLint, GLint, GLint, GLint, GLbitfield, GLenum)               \
    X(void, Clear, GLbitfield)                                                                                         \
    X(void, CompileShader, GLuint)                                                                                     \
    X(GLuint, CreateProgram, void)                                                                                     \
    X(GLuint, CreateShader, GLenum)                                                                                    \
    X(void, Disable, GLenum)                                                                                           \
    X(void, DrawArrays, GLenum, GLint, GLsizei)                                                                        \
    X(void, Enable, GLenum)                                                                                            \
    X(void, FramebufferTexture2D, GLenum, GLenum, GLenum, GLuint, GLint)                                               \
    X(void, GenFramebuffers, GLsizei, GLuint *)                                                                        \
    X(void, GenTextures, GLsizei, GLuint *)                                                                            \
    X(void, GenVertexArrays, GLsizei, GLuint *)                                                                        \
    X(GLenum, GetError, void)                                                                                          \
    X(void, GetProgramInfoLog, GLuint, GLsizei, GLsizei *, GLchar *)                                                   \
    X(void, GetProgramiv, GLuint, GLenum, GLint *)                                                                     \
    X(GLint, GetUniformLocation, GLuint, const GLchar *)                                                               \
    X(void, LinkProgram, GLuint)                                                                                       \
    X(void, ReadPixels, GLint, GLint, GLsizei, GLsizei, GLenum, GLenum, void *)                                        \
    X(void, ShaderSource, GLuint, GLsizei, const GLchar *const *, const GLint *)                                       \
    X(void, TexImage2D, GLenum, GLint, GLint, GLsizei, GLsizei, GLint, GLenum, GLenum, const void *)                   \
    X(void, TexParameteri, GLenum, GLenum, GLint)                                                                      \
    X(void, Uniform1f, GLint, GLfloat)                                                                                 \
    X(void, Uniform1i, GLint, GLint)                                                                                   \
    X(void, UseProgram, GLuint)                                                                                        \
    X(void, Viewport, GLint, GLint, GLsizei, GLsizei)

typedef struct {
#define DECLARE(result, name, ...) result (*name)(__VA_ARGS__);
    COMMAND_GL_FUNCTIONS(DECLARE)
#undef DECLARE
} gl_functions;

static inline void load_gl_functions(gl_functions *gl, mote_gl_loader *loader) {
#define LOAD(result, name, ...) *(void **)&gl->name = loader("gl" #name);
    COMMAND_GL_FUNCTIONS(LOAD)
#undef LOAD
}

#endif
