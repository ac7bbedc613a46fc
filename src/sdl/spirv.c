#include "spirv.h"

#include <glslang/Include/glslang_c_interface.h>
#include <glslang/Public/resource_limits_c.h>

void mote_sdl_start_compiler(void) {
    glslang_initialize_process();
}

void mote_sdl_stop_compiler(void) {
    glslang_finalize_process();
}

static bool translate(const glslang_input_t *input, glslang_shader_t *shader, glslang_program_t *program) {
    if (!glslang_shader_preprocess(shader, input) || !glslang_shader_parse(shader, input)) {
        return SDL_SetError("%s", glslang_shader_get_info_log(shader));
    }
    glslang_program_add_shader(program, shader);
    if (!glslang_program_link(program, input->messages))
        return SDL_SetError("%s", glslang_program_get_info_log(program));
    glslang_program_SPIRV_generate(program, input->stage);
    return true;
}

SDL_GPUShader *mote_sdl_compile(SDL_GPUDevice *device, const char *source, SDL_GPUShaderCreateInfo info,
                                mote_sdl_shader_maker *make_shader) {
    const glslang_input_t input = {
        .language = GLSLANG_SOURCE_GLSL,
        .stage = info.stage == SDL_GPU_SHADERSTAGE_VERTEX ? GLSLANG_STAGE_VERTEX : GLSLANG_STAGE_FRAGMENT,
        .client = GLSLANG_CLIENT_VULKAN,
        .client_version = GLSLANG_TARGET_VULKAN_1_0,
        .target_language = GLSLANG_TARGET_SPV,
        .target_language_version = GLSLANG_TARGET_SPV_1_0,
        .code = source,
        .default_version = 450,
        .default_profile = GLSLANG_NO_PROFILE,
        .messages = GLSLANG_MSG_SPV_RULES_BIT | GLSLANG_MSG_VULKAN_RULES_BIT,
        .resource = glslang_default_resource(),
    };
    glslang_shader_t *shader = glslang_shader_create(&input);
    glslang_program_t *program = glslang_program_create();
    SDL_GPUShader *made = NULL;
    if (translate(&input, shader, program)) {
        info.code = (const Uint8 *)glslang_program_SPIRV_get_ptr(program);
        info.code_size = glslang_program_SPIRV_get_size(program) * sizeof(uint32_t);
        info.format = SDL_GPU_SHADERFORMAT_SPIRV;
        info.entrypoint = "main";
        made = make_shader(device, &info);
    }
    glslang_program_delete(program);
    glslang_shader_delete(shader);
    return made;
}
