/* An effect through SDL_Renderer, which has no shaders and no instancing: Mote hands it plain triangles.
 *
 *     host_sdl_renderer EFFECT.mote.json                plays until the window is closed
 *     host_sdl_renderer EFFECT.mote.json PICTURE.bmp    saves the preview's moment and ends
 */
#include <SDL.h>
#include <mote/mote.h>
#include <mote/preview.h>
#include <mote/triangles.h>
#include <stdio.h>

enum { WIDTH = 800, HEIGHT = 450, TEXTURE_SLOTS = 61 };

typedef struct {
    SDL_Renderer *renderer;
    struct {
        uint64_t id;
        SDL_Texture *copy;
    } textures[TEXTURE_SLOTS];
    mote_vertex *vertices;
    size_t capacity;
    mote_world *world;
    mote_preview preview;
    mote_error error;
} game;

/* A texture's id says when a copy that was made earlier will do. */
static SDL_Texture *copy_of(game *self, const mote_texture *texture) {
    int slot = (int)(texture->id % TEXTURE_SLOTS);
    SDL_Texture **copy = &self->textures[slot].copy;
    if (*copy && self->textures[slot].id == texture->id) return *copy;

    const mote_image *image = &texture->image;
    if (*copy) SDL_DestroyTexture(*copy);
    *copy = SDL_CreateTexture(self->renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC, image->width,
                              image->height);
    self->textures[slot].id = texture->id;
    return *copy && SDL_UpdateTexture(*copy, NULL, image->pixels, 4 * image->width) == 0 ? *copy : NULL;
}

/* The nearest that every SDL renderer has. */
static SDL_BlendMode blend_mode(mote_blend blend) {
    switch (blend) {
    case MOTE_BLEND_ADD:
    case MOTE_BLEND_SCREEN: return SDL_BLENDMODE_ADD;
    case MOTE_BLEND_MULTIPLY: return SDL_BLENDMODE_MUL;
    default: return SDL_BLENDMODE_BLEND;
    }
}

static bool draw_batch(game *self, const mote_frame *frame, int batch) {
    mote_triangle_options flat = {WIDTH, HEIGHT, .projected = true, .straight = true};
    size_t count;
    while ((count = mote_frame_triangles(frame, batch, &flat, self->vertices, self->capacity)) > self->capacity) {
        mote_vertex *larger = SDL_realloc(self->vertices, 2 * count * sizeof *larger);
        if (!larger) return SDL_OutOfMemory() == 0;
        self->vertices = larger;
        self->capacity = 2 * count;
    }
    if (count == 0) return true;

    const mote_material *material = frame->batches[batch].material;
    SDL_Texture *texture = copy_of(self, material->texture);
    if (!texture) return false;
    SDL_SetTextureBlendMode(texture, blend_mode(material->blend));
    SDL_SetTextureScaleMode(texture, material->nearest ? SDL_ScaleModeNearest : SDL_ScaleModeLinear);
    const mote_vertex *first = self->vertices;
    int stride = sizeof *first;
    return SDL_RenderGeometryRaw(self->renderer, texture, first->position, stride, (const SDL_Color *)first->color,
                                 stride, first->uv, stride, (int)count, NULL, 0, 0) == 0;
}

static bool draw_frame(game *self) {
    const float *sky = self->preview.background[0];
    SDL_SetRenderDrawColor(self->renderer, (Uint8)(255 * sky[0]), (Uint8)(255 * sky[1]), (Uint8)(255 * sky[2]), 255);
    SDL_RenderClear(self->renderer);

    const mote_frame *frame = mote_world_draw(self->world, NULL);
    if (!frame) self->error = *mote_world_error(self->world);
    for (int batch = 0; frame && batch < frame->batch_count; batch++) {
        if (!draw_batch(self, frame, batch)) return false;
    }
    return frame != NULL;
}

/* A game has a camera of its own. This borrows the one that the effect's author chose. */
static mote_instance start_effect(game *self, const char *path) {
    mote_effect *effect = mote_effect_load(path, NULL, &self->error);
    if (!effect) return 0;
    mote_instance instance = 0;
    self->preview = *mote_effect_preview(effect);
    self->world = mote_world_create(NULL, &self->error);
    if (self->world && mote_preview_complete(&self->preview, effect, NULL, &self->error) == MOTE_OK) {
        mote_world_set_camera(self->world, &self->preview.camera);
        instance = mote_play(self->world, effect, NULL);
    }
    mote_effect_release(effect);
    return instance;
}

static bool save_picture(game *self, mote_instance instance, const char *path) {
    mote_seek(self->world, instance, self->preview.time);
    SDL_Surface *picture = SDL_CreateRGBSurfaceWithFormat(0, WIDTH, HEIGHT, 24, SDL_PIXELFORMAT_RGB24);
    bool saved =
        picture && draw_frame(self) &&
        SDL_RenderReadPixels(self->renderer, NULL, SDL_PIXELFORMAT_RGB24, picture->pixels, picture->pitch) == 0 &&
        SDL_SaveBMP(picture, path) == 0;
    SDL_FreeSurface(picture);
    return saved;
}

static bool play(game *self) {
    for (Uint64 before = SDL_GetTicks64(); !SDL_QuitRequested(); SDL_FlushEvents(SDL_QUIT + 1, SDL_LASTEVENT)) {
        Uint64 now = SDL_GetTicks64();
        mote_world_step(self->world, (double)(now - before) / 1000);
        before = now;
        if (!draw_frame(self)) return false;
        SDL_RenderPresent(self->renderer);
    }
    return true;
}

int main(int count, char **words) {
    if (count < 2) {
        fprintf(stderr, "usage: %s EFFECT.mote.json [PICTURE.bmp]\n", words[0]);
        return 2;
    }
    game self = {0};
    SDL_Window *window;
    SDL_SetHint(SDL_HINT_RENDER_VSYNC, "1");
    mote_instance instance = start_effect(&self, words[1]);
    bool done = instance && SDL_Init(SDL_INIT_VIDEO) == 0 &&
                SDL_CreateWindowAndRenderer(WIDTH, HEIGHT, 0, &window, &self.renderer) == 0 &&
                (count > 2 ? save_picture(&self, instance, words[2]) : play(&self));
    if (!done) fprintf(stderr, "%s\n", self.error.status != MOTE_OK ? self.error.message : SDL_GetError());

    mote_world_destroy(self.world);
    SDL_free(self.vertices);
    if (self.renderer) SDL_DestroyRenderer(self.renderer); /* and its textures */
    SDL_Quit();
    return done ? 0 : 1;
}
