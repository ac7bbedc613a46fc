/* The bodies of a world, as programs see them. Here y is always up. */
#ifndef MOTE_SCENE_SCENE_H
#define MOTE_SCENE_SCENE_H

#include "base/memory.h"
#include "mote/scene.h"
#include "scene/terrain.h"

enum { MAX_BODY_ID = (1 << 24) - 1 };

/* Each index of a shape has this bit flipped. A GPU gets them among floats, and might take a small one for a denormal.
 */
enum { INDEX_MARK = 1 << 30 };

/* What kind of body it is, and how large. It has no padding. */
typedef struct {
    int32_t vertex_count, triangle_count, has_normals, is_passable;
    int32_t columns, rows;
    float width, depth;
} body_form;

/* One block holds all these arrays. Its first `given_words` are what the host gave: the heights, until
 * their terrain is finished, or else the positions, the normals and the indices. */
typedef struct {
    body_form form;
    float *block;
    size_t given_words;
    float *positions, *normals;
    uint32_t *indices;
    float *earlier_positions;
    float *areas;    /* the running total, with each triangle's own */
    terrain terrain; /* with no words if the body is passable */
} body_shape;

/* Where a body is, measured from the world's origin. Its axes are one unit long. */
typedef struct {
    float center[3], axes[3][3], scale[3];
} body_frame;

typedef struct {
    float low[3],
        high[3]; /* a box that holds all of it that is solid, through its last move, measured from the world's origin */
    int32_t id;
    uint64_t serial; /* the scene's version when it got its shape */
    body_shape shape;

    /* The earlier transform and positions are those before it last moved. */
    mote_transform transform, earlier_transform;
    body_frame frame, earlier_frame;
    float inverse_scale[3], reach; /* of its frame; and a bound on the coordinates of its surface */
    bool is_turned;
    bool has_moved;   /* since the latest step began */
    bool was_moving;  /* in that step */
    bool is_reshaped; /* its vertices have a part in that */
} body;

typedef struct world_scene {
    ARRAY(body) bodies; /* by rising id */
    uint64_t version;   /* rises with every change */
    double latest_step; /* in seconds */
    bool is_sweeping;   /* the first part of a step is being taken, in which a body that has moved pushes particles */
} world_scene;

static inline bool has_bodies(const world_scene *scene) {
    return scene && scene->bodies.count;
}

static inline bool body_sweeps(const world_scene *scene, const body *b) {
    return scene->is_sweeping && b->was_moving && !b->is_reshaped;
}

/* The place of the first body whose id is not below this one. */
static inline size_t scene_place_of(const world_scene *scene, int id) {
    size_t first = 0;
    for (size_t end = scene->bodies.count; first < end;) {
        size_t middle = first + (end - first) / 2;
        if (scene->bodies.items[middle].id < id) {
            first = middle + 1;
        } else {
            end = middle;
        }
    }
    return first;
}

/* NULL if there is none. */
static inline body *scene_find(const world_scene *scene, int id) {
    size_t place = scene_place_of(scene, id);
    return place < scene->bodies.count && scene->bodies.items[place].id == id ? &scene->bodies.items[place] : NULL;
}

#define EACH_BODY(b, scene)                                                                                            \
    for (body *b = (scene)->bodies.items, *end_ = (b) ? (b) + (scene)->bodies.count : NULL; (b) != end_; (b)++)

/* A shape is made in three steps: start it, write its given words, and finish it. Each returns what is wrong, or NULL.
 * Free its block whatever they return. */
const char *mote_start_shape(body_shape *made, body_form form, const mote_allocator *allocator);
const char *mote_finish_shape(body_shape *made, const mote_allocator *allocator);

/* Where the given words of a finished shape lie: in `count` runs of `words`, which start `stride` apart. */
typedef struct {
    size_t count, words, stride;
} given_runs;

static inline given_runs runs_of_shape(const body_shape *of) {
    if (of->form.triangle_count) return (given_runs){1, of->given_words};
    return (given_runs){(size_t)of->form.rows, (size_t)of->form.columns, (size_t)of->terrain.row_words};
}

/* How many words the host gives for a form. */
uint64_t mote_given_words(body_form form);

#endif
