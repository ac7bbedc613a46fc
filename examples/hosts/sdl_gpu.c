/* An effect through SDL 3's GPU interface, as its preview frames it.
 *
 *     host_sdl_gpu EFFECT.mote.json    plays until the window is closed
 */
#include <SDL3/SDL.h>
#include <mote/mote.h>
#include <mote/preview.h>
#include <mote/sdl.h>

enum { WIDTH = 800, HEIGHT = 450 };

typedef struct {
    SDL_Window *window;
    SDL_GPUDevice *device;
    SDL_GPUTexture *depth;
    mote_sdl *particles;
    mote_world *world;
    mote_preview preview;
    mote_error error;
} game;

static bool open_window(game *self) {
    if (!SDL_Init(SDL_INIT_VIDEO)) return false;
    self->window = SDL_CreateWindow("Mote on SDL's GPU interface", WIDTH, HEIGHT, 0);
    self->device = self->window ? SDL_CreateGPUDevice(SDL_GPU_SHADERFORMAT_SPIRV, false, NULL) : NULL;
    if (!self->device || !SDL_ClaimWindowForGPUDevice(self->device, self->window)) return false;
    SDL_GPUTextureCreateInfo depth = {SDL_GPU_TEXTURETYPE_2D,
                                      SDL_GPU_TEXTUREFORMAT_D32_FLOAT,
                                      SDL_GPU_TEXTUREUSAGE_DEPTH_STENCIL_TARGET,
                                      WIDTH,
                                      HEIGHT,
                                      1,
                                      1};
    self->depth = SDL_CreateGPUTexture(self->device, &depth);
    return self->depth != NULL;
}

static bool start_particles(game *self, const char *path) {
    mote_sdl_options options = {.color_format = SDL_GetGPUSwapchainTextureFormat(self->device, self->window),
                                .depth_format = SDL_GPU_TEXTUREFORMAT_D32_FLOAT,
                                .reversed_depth = true};
    self->particles = mote_sdl_create(self->device, &options, &self->error);
    self->world = self->particles ? mote_world_create(NULL, &self->error) : NULL;
    mote_effect *effect = self->world ? mote_effect_load(path, NULL, &self->error) : NULL;
    if (!effect) return false;
    self->preview = *mote_effect_preview(effect);
    bool ready = mote_sdl_prepare(self->particles, effect, &self->error) == MOTE_OK &&
                 mote_preview_complete(&self->preview, effect, NULL, &self->error) == MOTE_OK;
    if (ready && (mote_world_set_camera(self->world, &self->preview.camera) != MOTE_OK ||
                  !mote_play(self->world, effect, NULL))) {
        self->error = *mote_world_error(self->world);
    }
    mote_effect_release(effect); /* the instance keeps it */
    return self->error.status == MOTE_OK;
}

static bool draw_frame(game *self, SDL_GPUCommandBuffer *commands, SDL_GPUTexture *screen) {
    const mote_frame *frame = mote_world_draw(self->world, NULL);
    if (!frame) self->error = *mote_world_error(self->world);
    if (!frame || mote_sdl_upload(self->particles, commands, frame, &self->error) != MOTE_OK) return false;

    const float *sky = self->preview.background[0];
    SDL_GPUColorTargetInfo color = {screen, .clear_color = {sky[0], sky[1], sky[2], 1},
                                    .load_op = SDL_GPU_LOADOP_CLEAR};
    SDL_GPUDepthStencilTargetInfo depth = {self->depth, .clear_depth = 0, .load_op = SDL_GPU_LOADOP_CLEAR};
    SDL_GPURenderPass *pass = SDL_BeginGPURenderPass(commands, &color, 1, &depth);
    /* A game draws its solid things here. */
    mote_status status =
        mote_sdl_draw(self->particles, commands, pass, frame, &(mote_sdl_target){WIDTH, HEIGHT}, &self->error);
    SDL_EndGPURenderPass(pass);
    return status == MOTE_OK;
}

static bool play(game *self) {
    for (Uint64 before = SDL_GetTicksNS();;) {
        for (SDL_Event event; SDL_PollEvent(&event);) {
            if (event.type == SDL_EVENT_QUIT) return true;
        }
        Uint64 now = SDL_GetTicksNS();
        mote_world_step(self->world, (double)(now - before) / 1e9);
        before = now;

        SDL_GPUCommandBuffer *commands = SDL_AcquireGPUCommandBuffer(self->device);
        SDL_GPUTexture *screen; /* none while the window is hidden */
        if (!commands || !SDL_WaitAndAcquireGPUSwapchainTexture(commands, self->window, &screen, NULL, NULL))
            return false;
        bool drawn = !screen || draw_frame(self, commands, screen);
        if (!SDL_SubmitGPUCommandBuffer(commands) || !drawn) return false;
    }
}

int main(int count, char **words) {
    if (count != 2) return SDL_Log("usage: host_sdl_gpu EFFECT.mote.json"), 2;
    game self = {0};
    bool done = open_window(&self) && start_particles(&self, words[1]) && play(&self);
    if (!done) SDL_Log("%s", self.error.status != MOTE_OK ? self.error.message : SDL_GetError());

    mote_world_destroy(self.world);
    mote_sdl_destroy(self.particles); /* before its device */
    if (self.depth) SDL_ReleaseGPUTexture(self.device, self.depth);
    if (self.device) SDL_DestroyGPUDevice(self.device);
    SDL_Quit();
    return done ? 0 : 1;
}
