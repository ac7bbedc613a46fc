#include "device.h"

SDL_GPUDevice *device;

int open_device(__attribute__((unused)) void **state) {
    setenv("GALLIVM_PERF", "nopt", true); /* lavapipe would spend longer optimising each shader than running it */
    SDL_SetHint(SDL_HINT_VIDEO_DRIVER, "offscreen");
    SDL_SetLogPriorities(SDL_LOG_PRIORITY_ERROR);
    if (SDL_Init(SDL_INIT_VIDEO)) device = SDL_CreateGPUDevice(SDL_GPU_SHADERFORMAT_SPIRV, true, NULL);
    if (!device) fail_with("there is no Vulkan device; is mesa-vulkan-drivers installed? %s", SDL_GetError());
    return 0;
}

int close_device(__attribute__((unused)) void **state) {
    SDL_DestroyGPUDevice(device);
    SDL_Quit();
    return 0;
}

/* The colours or the depths. */
typedef struct {
    SDL_GPUTextureRegion whole;
    SDL_GPUTexture *copy;
    Uint32 bytes;
} plane;

static plane make_plane(SDL_GPUCopyPass *pass, const canvas *picture, SDL_GPUTextureFormat format, const void *values) {
    Uint32 width = (Uint32)picture->width, height = (Uint32)picture->height;
    SDL_GPUTextureUsageFlags usage =
        format == DEPTH_FORMAT ? SDL_GPU_TEXTUREUSAGE_DEPTH_STENCIL_TARGET : SDL_GPU_TEXTUREUSAGE_COLOR_TARGET;
    SDL_GPUTextureCreateInfo info = {
        SDL_GPU_TEXTURETYPE_2D, format, usage | SDL_GPU_TEXTUREUSAGE_SAMPLER, width, height, 1, 1};
    plane made = {{SDL_CreateGPUTexture(device, &info), .w = width, height, 1},
                  SDL_CreateGPUTexture(device, &info),
                  SDL_CalculateGPUTextureFormatSize(format, width, height, 1)};
    SDL_GPUTransferBuffer *staging = SDL_CreateGPUTransferBuffer(
        device, &(SDL_GPUTransferBufferCreateInfo){SDL_GPU_TRANSFERBUFFERUSAGE_UPLOAD, made.bytes});
    if (!made.whole.texture || !made.copy || !staging) fail_with("%s", SDL_GetError());
    memcpy(SDL_MapGPUTransferBuffer(device, staging, false), values, made.bytes);
    SDL_UnmapGPUTransferBuffer(device, staging);
    SDL_UploadToGPUTexture(pass, &(SDL_GPUTextureTransferInfo){staging}, &made.whole, false);
    SDL_ReleaseGPUTransferBuffer(device, staging);
    return made;
}

static SDL_GPURenderPass *begin_with_copies(SDL_GPUCommandBuffer *commands, const plane planes[2]) {
    SDL_GPUCopyPass *copying = SDL_BeginGPUCopyPass(commands);
    for (const plane *each = planes; each < planes + 2; each++) {
        SDL_CopyGPUTextureToTexture(copying, &(SDL_GPUTextureLocation){each->whole.texture},
                                    &(SDL_GPUTextureLocation){each->copy}, each->whole.w, each->whole.h, 1, false);
    }
    SDL_EndGPUCopyPass(copying);
    return SDL_BeginGPURenderPass(commands, &(SDL_GPUColorTargetInfo){planes[0].whole.texture}, 1,
                                  &(SDL_GPUDepthStencilTargetInfo){planes[1].whole.texture});
}

static void submit_and_read(SDL_GPUCommandBuffer *commands, const plane *from, void *values) {
    SDL_GPUTransferBuffer *staging = SDL_CreateGPUTransferBuffer(
        device, &(SDL_GPUTransferBufferCreateInfo){SDL_GPU_TRANSFERBUFFERUSAGE_DOWNLOAD, from->bytes});
    SDL_GPUCopyPass *pass = SDL_BeginGPUCopyPass(commands);
    SDL_DownloadFromGPUTexture(pass, &from->whole, &(SDL_GPUTextureTransferInfo){staging});
    SDL_EndGPUCopyPass(pass);
    assert_true(SDL_SubmitGPUCommandBuffer(commands) && SDL_WaitForGPUIdle(device));
    memcpy(values, SDL_MapGPUTransferBuffer(device, staging, false), from->bytes);
    SDL_UnmapGPUTransferBuffer(device, staging);
    SDL_ReleaseGPUTransferBuffer(device, staging);
}

mote_status draw_over(mote_sdl *renderer, const mote_frame *frame, mote_sdl_target target, const canvas *picture,
                      mote_error *error) {
    SDL_GPUCommandBuffer *commands = SDL_AcquireGPUCommandBuffer(device);
    SDL_GPUCopyPass *copying = SDL_BeginGPUCopyPass(commands);
    const plane planes[] = {make_plane(copying, picture, picture->format, picture->colors),
                            make_plane(copying, picture, DEPTH_FORMAT, picture->depths)};
    SDL_EndGPUCopyPass(copying);
    target.width = picture->width, target.height = picture->height;
    target.scene_color = planes[0].copy, target.scene_depth = planes[1].copy;

    mote_status result = mote_sdl_upload(renderer, commands, frame, error);
    for (int i = 0; i < frame->batch_count; i++) {
        mote_frame one = *frame;
        one.batches += i, one.batch_count = 1;
        SDL_GPURenderPass *pass = begin_with_copies(commands, planes);
        mote_status status = mote_sdl_draw(renderer, commands, pass, &one, &target, result == MOTE_OK ? error : NULL);
        if (result == MOTE_OK) result = status;
        SDL_EndGPURenderPass(pass);
    }
    submit_and_read(commands, &planes[0], picture->colors);
    for (int i = 0; i < 2; i++) {
        SDL_ReleaseGPUTexture(device, planes[i].whole.texture);
        SDL_ReleaseGPUTexture(device, planes[i].copy);
    }
    return result;
}
