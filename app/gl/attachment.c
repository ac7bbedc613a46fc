#include "gl/attachment.h"

void attach(const gl_functions *gl, attachment *self, GLenum format, int width, int height, const void *pixels) {
    bool is_depth = format == GL_DEPTH_COMPONENT32F;
    if (!self->texture) gl->GenTextures(1, &self->texture);
    if (pixels || format != self->format || width != self->width || height != self->height) {
        *self = (attachment){self->texture, format, width, height};
        gl->BindTexture(GL_TEXTURE_2D, self->texture);
        gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
        gl->TexImage2D(GL_TEXTURE_2D, 0, (GLint)format, width, height, 0, is_depth ? GL_DEPTH_COMPONENT : GL_RGBA,
                       format == GL_RGBA16 ? GL_UNSIGNED_SHORT : GL_FLOAT, pixels);
    }
    gl->FramebufferTexture2D(GL_DRAW_FRAMEBUFFER, is_depth ? GL_DEPTH_ATTACHMENT : GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D,
                             self->texture, 0);
}
