/* A world holds playing instances, steps them together, and turns them into frames. */
#ifndef MOTE_WORLD_H
#define MOTE_WORLD_H

#include "effect.h"
#include "frame.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct mote_world mote_world;

/* Names one playing of an effect. 0 names none, and the id of an instance that has ended, or of one in another
 * world, is harmless. */
typedef uint64_t mote_instance;

/* The host's axes, which every place, direction and frame of this interface is in. What belongs to an effect stays in
 * the effect's own, with y up: its parameters, a particle's rotation and tumble, and what a mote_module sees. */
typedef enum mote_axes {
    MOTE_AXES_Y_UP,
    MOTE_AXES_Z_UP /* right-handed: the effect's (x, y, z) is the host's (x, -z, y) */
} mote_axes;

/* Paths to try against the host's scene, measured from the world's origin. Each array has `count` numbers. */
typedef struct mote_sweep {
    int count;
    const float *start[3], *end[3];
    const float *radius;
    float *fraction;     /* arrives above 1. For a hit, set it to how far along the path that is, from 0 to 1 ... */
    float *normal[3];    /* ... and set this to the surface's unit normal */
    void *instance_user; /* from the play options of the instance whose particles these are */
} mote_sweep;

/* Serves `collide` modules whose shape is "host". In a world with no bodies it also serves `shelter`, when particles
 * are drawn or read too. Several workers may call it at once. */
typedef void mote_collider(void *user, const mote_sweep *sweep);

typedef struct mote_world_options {
    int budget; /* the most particles alive at once, trail points included; 16,777,216 */
    mote_axes axes;
    mote_simd simd;
    mote_jobs jobs;           /* kept; see mote_pool_jobs */
    mote_allocator allocator; /* kept */
    mote_collider *collide;   /* none: "host" shapes hit only bodies: see <mote/scene.h> */
    mote_report *report;      /* hears warnings, and each failure of a call on this world */
    void *user;               /* kept, and passed to those two */

    /* A crowd of one effect is drawn as one batch of quads, in which the particles that add light have an alpha of 0.
     * Set this if your renderer cannot blend premultiplied colour: each draw then keeps its own kind and material. */
    bool separate_blends;
    uint64_t reserved[7];
} mote_world_options;

/* Returns NULL on failure. */
MOTE_API mote_world *mote_world_create(const mote_world_options *options, mote_error *error);

/* Ends every instance. NULL is ignored. */
MOTE_API void mote_world_destroy(mote_world *world);

/* Why the latest failed call on this world failed. The world owns it. */
MOTE_API const mote_error *mote_world_error(const mote_world *world);

typedef struct mote_camera {
    double position[3], target[3];
    float up[3];      /* the world's up */
    float fov;        /* vertical; 45 */
    float height;     /* if above 0, the view is parallel and this many units high */
    float aspect;     /* width / height; 16 / 9 */
    float near_plane; /* 0.01 */
    float far_plane;  /* endless */
    uint32_t reserved[4];
} mote_camera;

/* The camera that weather follows and frames are drawn for. Until one is set, it looks at the origin from 10 units
 * along the effect's +z, and nothing is culled. */
MOTE_API mote_status mote_world_set_camera(mote_world *world, const mote_camera *camera);

/* Particles and frames are floats, measured from this point. Keep it within a few thousand units of the camera in a
 * large scene. Moving it moves nothing in the scene, and costs one pass over the particles. */
MOTE_API mote_status mote_world_set_origin(mote_world *world, const double origin[3]);

/* The origin that was set, or that a snapshot brought back. */
MOTE_API void mote_world_origin(const mote_world *world, double origin[3]);

/* Scales every rate and burst, from 0 to 1 (the default). A burst keeps at least one particle unless it is 0, and
 * sub-emitters thin out with their parents. The next step also thins particles that have no life or follow the camera,
 * and makes up the bursts of those that can never die when the quality rises again. */
MOTE_API mote_status mote_world_set_quality(mote_world *world, float quality);

/* Advances every instance, in equal parts of at most 1/30 s. A step of over a second is shortened to one.
 * A step of 0 acts as a pause does. If memory runs out, the step asks for no more: the births and events that needed it
 * are dropped, the step is finished, and the status says so. */
MOTE_API mote_status mote_world_step(mote_world *world, double dt);

/* Makes the frame that `camera` sees, or the world's own camera if that is NULL. Drawing changes no particle.
 * Returns NULL on failure. */
MOTE_API const mote_frame *mote_world_draw(mote_world *world, const mote_camera *camera);

#define MOTE_MAX_APART 32

typedef struct mote_draw_options {
    /* The names of emitters or draws that the host gives materials of its own. Each gets batches to itself, whose
     * material has that name. Unless they are sorted by depth, those come first in their layer. */
    const char *const *apart;
    int apart_count;

    bool keeps_meshes; /* an instance that draws meshes is never culled, since its shadow may be in view */
    uint64_t reserved[4];
} mote_draw_options;

/* For the frames that are drawn from now on. It keeps no pointer, and is no part of a snapshot. NULL is all zero. */
MOTE_API mote_status mote_world_set_draw_options(mote_world *world, const mote_draw_options *options);

/* Returns `size` bytes, aligned to 16, for a frame's records: a mapped GPU buffer, say. They are written, from
 * several workers, and never read. NULL fails the draw. */
typedef void *mote_buffer_source(void *user, size_t size);

/* As mote_world_draw, but into the host's memory. `source` is called once, or not at all for an empty frame. */
MOTE_API const mote_frame *mote_world_draw_into(mote_world *world, const mote_camera *camera,
                                                mote_buffer_source *source, void *user);

typedef struct mote_stats {
    int instances, particles; /* playing, and alive, now */
    uint64_t born, dropped;   /* since the world was made; a dropped birth did not fit a capacity or the budget */
    int drawn, culled;        /* records, and instances out of view, in the latest frame */
    size_t state_bytes;       /* all that is held for instances, particles and events, spare memory included */
    size_t frame_bytes;       /* held for frames */
    uint64_t displaced;       /* particles that were removed to make room in the budget for another instance's */
    uint64_t reserved[3];
} mote_stats;

MOTE_API mote_stats mote_world_stats(const mote_world *world);

/* Flags, so that mote_play_options can ask for several. */
typedef enum mote_event_type {
    MOTE_EVENT_BIRTH = 1,
    MOTE_EVENT_DEATH = 2,
    MOTE_EVENT_COLLISION = 4,
    MOTE_EVENT_END = 16 /* of an instance that was not killed. It has the instance's position, and an emitter of -1 */
} mote_event_type;

typedef struct mote_event {
    mote_event_type type;
    int emitter; /* its index in the effect */
    mote_instance instance;
    void *user;        /* from the instance's play options */
    double time;       /* the exact moment, on the instance's clock */
    float position[3]; /* measured from the world's origin */
    float velocity[3]; /* at a collision, before the bounce */
    float normal[3];   /* at a collision; else zero */
    uint32_t id;       /* the particle's birth number */
    float color[3];    /* these two as mote_read_particles gives them; the size is the width */
    float size;
} mote_event;

/* What happened up to the end of the latest step, and since the end of the one before, in instances that asked.
 * The order is the same on any number of threads. The array lasts until the next step or restore, so you may play and
 * emit as you walk it. A step tells of at most six events for each particle of the budget, or 65,536 if that is more,
 * and reports a warning if it had more. */
MOTE_API const mote_event *mote_world_events(const mote_world *world, int *count);

/* Returns how many bytes a snapshot of the world takes, and writes it if `capacity` is enough. It holds the instances
 * with their ids and user pointers, the particles, the camera, the origin and the quality; it does not hold effects.
 * While an instance plays on the GPU there is no snapshot, and it returns 0. */
MOTE_API size_t mote_world_snapshot(const mote_world *world, void *bytes, size_t capacity);

/* Puts the world back as it was, so that the same calls give the same bits and ids again: forget the ids
 * that were given since. The snapshot's effects must be
 * playing now, or be among `effects`. A snapshot that is damaged, or from other effects or another release, is
 * refused, and the world stays as it is. */
MOTE_API mote_status mote_world_restore(mote_world *world, const void *bytes, size_t size, mote_effect *const *effects,
                                        int effect_count);

#ifdef __cplusplus
}
#endif

#endif
