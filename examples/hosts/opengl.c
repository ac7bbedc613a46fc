/* Snow, mist and a fire among a game's own solid objects, which hide and soften them.
 *
 *     host_opengl                plays until the window is closed
 *     host_opengl PICTURE.bmp    saves its first frame and ends
 */
#include "solids.h"

#include <SDL.h>
#include <mote/gl.h>
#include <mote/mote.h>
#include <stdio.h>

static const char night[] =
    "{mote: 1, prewarm: 7, emitters: [{"
    "  name: 'mist', emit: {rate: 5},"
    "  init: [{type: 'life', value: 7}, {type: 'size', value: {min: 3, max: 5}}, {type: 'color', value: '#9db4dd'},"
    "         {type: 'position', zone: {type: 'ring', inner_radius: 2, outer_radius: 6}},"
    "         {type: 'angle', value: {min: 0, max: 360}}, {type: 'spin', value: {min: -9, max: 9}}],"
    "  update: [{type: 'fade', value: {keys: [[0, 0], [0.5, 0.13], [1, 0]]}}],"
    "  draw: {texture: 'builtin:smoke', softness: 2},"
    "}, {"
    "  name: 'fire', emit: {rate: 70},"
    "  init: [{type: 'life', value: {min: 0.7, max: 1.3}}, {type: 'size', value: 1.3},"
    "         {type: 'position', zone: {type: 'circle', center: [0, 0.2, 0], radius: 0.5}},"
    "         {type: 'angle', value: {min: 0, max: 360}}],"
    "  update: [{type: 'accelerate', value: [0, 3.5, 0]}, {type: 'scale', value: {keys: [[0, 1], [1, 0.3]]}},"
    "           {type: 'tint', value: {keys: [[0, '#000'], [0.15, '#a04a14'], [0.6, '#801e06'], [1, '#000']]}}],"
    "  draw: {texture: 'builtin:smoke', blend: 'add', softness: 0.5},"
    "}, {"
    "  name: 'snow', emit: {rate: 550},"
    "  init: [{type: 'life', value: 7}, {type: 'size', value: {min: 0.05, max: 0.11}},"
    "         {type: 'position', zone: {type: 'box', center: [0, 6, 0], size: [16, 0, 13]}},"
    "         {type: 'velocity', value: {base: [0.2, -1, 0], spread: 0.4}}],"
    "  draw: {texture: 'builtin:soft', intensity: 1.5},"
    "}]}";

typedef struct {
    SDL_Window *window;
    solids scene;
    GLuint depth_copy;
    mote_world *world;
    mote_gl *particles;
    mote_error error;
} game;

static bool open_window(game *self) {
    if (SDL_Init(SDL_INIT_VIDEO) != 0) return false;
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 24);
    self->window = SDL_CreateWindow("Mote in an OpenGL scene", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, 800, 450,
                                    SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE);
    if (!self->window || !SDL_GL_CreateContext(self->window)) return false;
    SDL_GL_SetSwapInterval(1);
    self->scene = make_solids();
    glGenTextures(1, &self->depth_copy);
    return true;
}

static bool start_particles(game *self) {
    self->particles = mote_gl_create(SDL_GL_GetProcAddress, NULL, &self->error);
    self->world = mote_world_create(NULL, &self->error);
    mote_effect *effect = mote_effect_parse(night, NULL, &self->error);
    bool started = self->particles && self->world && effect && mote_play(self->world, effect, NULL);
    mote_effect_release(effect); /* the instance keeps it */
    return started;
}

static bool draw_frame(game *self, double time, double dt) {
    int width, height;
    SDL_GL_GetDrawableSize(self->window, &width, &height);
    glViewport(0, 0, width, height);
    game_camera camera = walk_round(0.15f * (float)time, (float)width / (float)height);
    draw_solids(self->scene, &camera);

    /* Only `softness` needs this copy. The depth test works without it. */
    glBindTexture(GL_TEXTURE_2D, self->depth_copy);
    glCopyTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT24, 0, 0, width, height, 0);

    mote_world_set_camera(self->world, &(mote_camera){.position = {camera.eye[0], camera.eye[1], camera.eye[2]},
                                                      .target = {camera.target[0], camera.target[1], camera.target[2]},
                                                      .fov = camera.fov,
                                                      .aspect = camera.aspect});
    mote_world_step(self->world, dt);
    mote_gl_target target = {width, height, camera.view, camera.projection, .scene_depth = self->depth_copy};
    return mote_gl_draw_world(self->particles, self->world, NULL, &target, &self->error) == MOTE_OK;
}

static bool save_picture(SDL_Window *window, const char *path) {
    int width, height;
    SDL_GL_GetDrawableSize(window, &width, &height);
    SDL_Surface *picture = SDL_CreateRGBSurfaceWithFormat(0, width, height, 24, SDL_PIXELFORMAT_RGB24);
    for (int y = 0; picture && y < height; y++) {
        glReadPixels(0, height - 1 - y, width, 1, GL_RGB, GL_UNSIGNED_BYTE,
                     (char *)picture->pixels + y * picture->pitch);
    }
    bool saved = picture && SDL_SaveBMP(picture, path) == 0;
    SDL_FreeSurface(picture);
    return saved;
}

static bool play(game *self) {
    Uint64 start = SDL_GetTicks64();
    for (double time = 0; !SDL_QuitRequested(); SDL_FlushEvents(SDL_QUIT + 1, SDL_LASTEVENT)) {
        double dt = (double)(SDL_GetTicks64() - start) / 1000 - time;
        time += dt;
        if (!draw_frame(self, time, dt)) return false;
        SDL_GL_SwapWindow(self->window);
    }
    return true;
}

int main(int count, char **words) {
    game self = {0};
    bool done = open_window(&self) && start_particles(&self) &&
                (count > 1 ? draw_frame(&self, 0, 0) && save_picture(self.window, words[1]) : play(&self));
    if (!done) fprintf(stderr, "%s\n", self.error.status != MOTE_OK ? self.error.message : SDL_GetError());

    mote_world_destroy(self.world);
    mote_gl_destroy(self.particles); /* while its context is still there */
    SDL_GL_DeleteContext(SDL_GL_GetCurrentContext());
    SDL_Quit();
    return done ? 0 : 1;
}
