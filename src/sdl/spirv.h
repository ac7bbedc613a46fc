/* Vulkan's GLSL as a shader of SDL's, by way of SPIR-V. */
#ifndef MOTE_SDL_SPIRV_H
#define MOTE_SDL_SPIRV_H

#include "mote/sdl.h"

#include <SDL3/SDL.h>

/* `info` has all but the code. On failure it sets SDL's error, and returns NULL. */
SDL_GPUShader *mote_sdl_compile(SDL_GPUDevice *device, const char *source, SDL_GPUShaderCreateInfo info,
                                mote_sdl_shader_maker *make_shader);

/* Compiling is allowed between these. They count their calls, and so nest. */
void mote_sdl_start_compiler(void);
void mote_sdl_stop_compiler(void);

#endif
