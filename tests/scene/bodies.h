/* What the tests of a world's bodies share. */
#ifndef MOTE_TESTS_SCENE_BODIES_H
#define MOTE_TESTS_SCENE_BODIES_H

#include "core/scene.h"

#define STICK "{type: 'collide', shape: {type: 'host'}, bounce: 0, friction: 1}"
#define KILL "{type: 'collide', shape: {type: 'host'}, kill: true}"
#define DROPS(count, height, speed)                                                                                    \
    "emit: {bursts: [{time: 0, count: " #count                                                                         \
    "}]}, init: [{type: 'position', zone: {type: 'box', center: [0, " #height                                          \
    ", 0], size: [8, 0, 8]}}, {type: 'velocity', value: [0, -" #speed ", 0]}],"
#define ON_BODY(emit, keys) "emit: " emit ", init: [{type: 'position', zone: {type: 'body', " keys "}}]"

static const uint32_t quad[] = {0, 1, 2, 0, 2, 3};

/* Over x > 0, at a height of 0. */
static const float half_roof[] = {0, 0, -50, 0, 0, 50, 50, 0, 50, 50, 0, -50};

static inline mote_body quad_body(const float *corners, double x, double y, double z) {
    return (mote_body){corners, .vertex_count = 4, .indices = quad, .index_count = 6, .transform = {{x, y, z}}};
}

static inline void set_body(int id, mote_body body) {
    if (mote_world_set_body(scene.world, id, &body)) fail_with("%s", mote_world_error(scene.world)->message);
}

static inline void roof_at(int id, double height) {
    set_body(id, quad_body(half_roof, 0, height, 0));
}

/* Starts the effect again, now that its world has a scene. */
static inline void replay(void) {
    mote_kill(scene.world, scene.id);
    scene.id = mote_play(scene.world, scene.effect, &scene.play_options);
}

/* Sets body 0, which moves 6 units a second along x by its vertices, and 3 along z by its transform. */
static inline void glide(int frame, int fps) {
    float x = 6.0F * (float)frame / (float)fps;
    const float vertices[3][6] = {{x, 0, 0, 1, 0, 0}, {x, 1, 0, 1, 0, 0}, {x, 0, 1e-5F, 1, 0, 0}};
    set_body(0, (mote_body){*vertices, *vertices + 3, sizeof *vertices, 3, .is_passable = true,
                            .transform = {{0, 0, 3.0 * frame / fps}}});
}

#endif
