/* The game's side of the OpenGL example: a camera, and a ring of standing stones. Nothing here knows of Mote. */
#ifndef SOLIDS_H
#define SOLIDS_H

#define GL_GLEXT_PROTOTYPES
#include <SDL_opengl.h>

typedef struct {
    float eye[3], target[3], fov, aspect;
    float view[16], projection[16];
} game_camera;

/* A level camera that has walked `angle` radians round the stones. */
game_camera walk_round(float angle, float aspect);

typedef struct {
    GLuint program, vertex_array;
} solids;

solids make_solids(void);

/* Clears the picture first. */
void draw_solids(solids scene, const game_camera *camera);

#endif
