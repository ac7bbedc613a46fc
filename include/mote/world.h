/* A world holds playing instances, steps them together, and turns them into frames. A game usually has one. */
#ifndef MOTE_WORLD_H
#define MOTE_WORLD_H

#include "effect.h"
#include "frame.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct mote_world mote_world;

/* The id of one playing of an effect. 0 is never an id. Calls do nothing when they are given the id of an instance that
 * has ended, or of one in another world. */
typedef uint64_t mote_instance;

/* Which way is up for the host. Every place, direction and frame of this interface is in these axes. An effect always
 * has y up, and so do the things that belong to it: its parameters, a particle's rotation and tumble, and what a
 * mote_module sees. */
typedef enum mote_axes {
    MOTE_AXES_Y_UP,
    MOTE_AXES_Z_UP /* right-handed: the effect's (x, y, z) is the host's (x, -z, y) */
} mote_axes;

/* A question to the host's physics: each of `count` balls moves in a straight line, and what does it hit? Each array
 * has a number for each ball. Places are measured from the world's origin. */
typedef struct mote_sweep {
    int count;
    const float *start[3], *end[3];
    const float *radius;
    float *fraction;     /* arrives above 1. For a hit, set it to how far along the path that is, from 0 to 1 ... */
    float *normal[3];    /* ... and set this to the surface's unit normal */
    void *instance_user; /* from the play options of the instance whose particles these are */
} mote_sweep;

/* A callback for `collide` modules whose shape is "host". In a world with no bodies, `shelter` also uses it, and so it
 * is called when particles are drawn or read too. Several workers may call it at once. */
typedef void mote_collider(void *user, const mote_sweep *sweep);

typedef struct mote_world_options {
    int budget; /* the most particles alive at once, trail points included; default 16,777,216 */
    mote_axes axes;
    mote_simd simd;
    mote_jobs jobs;           /* default: the calling thread alone. See mote_pool_jobs */
    mote_allocator allocator; /* this and `jobs` are used until the world is destroyed */
    mote_collider *collide;   /* without one, "host" shapes hit only bodies: see <mote/scene.h> */
    mote_report *report;      /* gets warnings, and each failure of a call on this world */
    void *user;               /* passed to `collide` and `report` */

    /* Many instances of one effect are normally drawn as a single batch of quads, in which the particles that add light
     * have an alpha of 0. That needs premultiplied blending. Set this if your renderer lacks it: each draw then keeps
     * its own kind of batch and its own material. */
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
    float up[3];      /* default: the world's up */
    float fov;        /* the vertical angle of view; default 45 */
    float height;     /* if above 0, the view is parallel and this many units high */
    float aspect;     /* width / height; default 16 / 9 */
    float near_plane; /* default 0.01 */
    float far_plane;  /* default: no limit */
    uint32_t reserved[4];
} mote_camera;

/* Sets the camera that frames are drawn for, and that weather follows. Until one is set, it looks at the origin from 10
 * units along the effect's +z, and nothing is culled. */
MOTE_API mote_status mote_world_set_camera(mote_world *world, const mote_camera *camera);

/* Sets the world's origin. Particles and frames are floats that are measured from it, so in a large scene keep it
 * within a few thousand units of the camera. Nothing in the scene moves with it. It costs one pass over the
 * particles. */
MOTE_API mote_status mote_world_set_origin(mote_world *world, const double origin[3]);

/* The origin that was set, or that a snapshot brought back. */
MOTE_API void mote_world_origin(const mote_world *world, double origin[3]);

/* Multiplies every rate and burst by `quality`, from 0 to 1; 1 at first. A burst keeps at least one particle unless the
 * quality is 0, and children thin out with their parents.
 *
 * Particles that have no life, or that follow the camera, would take too long to be replaced, so the next step thins
 * them too. When the quality rises again, bursts of particles that can never die are filled up again. */
MOTE_API mote_status mote_world_set_quality(mote_world *world, float quality);

/* Advances every instance by `dt`, in equal parts of at most 1/30 s. A step of over a second is shortened to one, and a
 * step of 0 acts as a pause does.
 *
 * If memory runs out, the births and events that needed it are dropped, the rest of the step is finished, and it
 * returns MOTE_ERROR_MEMORY. */
MOTE_API mote_status mote_world_step(mote_world *world, double dt);

/* Makes the frame that `camera` sees, or the world's own camera if that is NULL. Drawing changes no particle.
 * Returns NULL on failure. */
MOTE_API const mote_frame *mote_world_draw(mote_world *world, const mote_camera *camera);

#define MOTE_MAX_APART 32 /* the most names in mote_draw_options.apart */

typedef struct mote_draw_options {
    /* The names of emitters or draws that the host draws with materials of its own. Each is kept apart from the rest,
     * in batches whose material has that name. Unless they are sorted by depth, those batches come first in their
     * layer. */
    const char *const *apart;
    int apart_count;

    bool keeps_meshes; /* an instance that draws meshes is never culled, since its shadow may be in view */
    uint64_t reserved[4];
} mote_draw_options;

/* Sets the options of the frames that are drawn from now on; NULL restores the defaults. The names are copied.
 * Snapshots do not hold these options. */
MOTE_API mote_status mote_world_set_draw_options(mote_world *world, const mote_draw_options *options);

/* A callback that returns `size` bytes, aligned to 16, for a frame's records: a mapped GPU buffer, for example. Several
 * workers write them, and nothing reads them. If it returns NULL, the draw fails. */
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

/* These are flags, so that mote_play_options.events can ask for several. */
typedef enum mote_event_type {
    MOTE_EVENT_BIRTH = 1,
    MOTE_EVENT_DEATH = 2,
    MOTE_EVENT_COLLISION = 4,
    MOTE_EVENT_END =
        16 /* the instance ended, but not by being killed. It has the instance's position, and emitter -1 */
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
    float color[3];    /* as mote_read_particles gives it, so without `tint` */
    float size;        /* its width, likewise without `scale` */
} mote_event;

/* The events of the latest step, and of any calls between it and the step before. Only instances that asked for events
 * have any. The order is the same on any number of threads.
 *
 *     int count;
 *     const mote_event *events = mote_world_events(world, &count);
 *     for (int i = 0; i < count; i++) play_sound(events[i].position);
 *
 * The array lasts until the next step or restore, so you may play and emit as you walk it. A step lists at most six
 * events for each particle of the budget, or 65,536 if that is more, and reports a warning if it had more. */
MOTE_API const mote_event *mote_world_events(const mote_world *world, int *count);

/* Returns how many bytes a snapshot of the world takes, and writes it if `capacity` is enough. It holds the instances
 * with their ids, controls and user pointers, the particles, the bodies, the camera, the origin and the quality. It
 * does not hold effects. While an instance plays on the GPU there can be no snapshot, and it returns 0. */
MOTE_API size_t mote_world_snapshot(const mote_world *world, void *bytes, size_t capacity);

/* Puts the world back as it was at a snapshot, so that the same calls give the same results and the same ids again.
 * Forget any ids that were given out after the snapshot, since they will be given out again.
 *
 * The snapshot's effects must be playing now, or be among `effects`. A snapshot that is damaged, or that comes from
 * other effects or another release, is refused, and the world stays as it is. */
MOTE_API mote_status mote_world_restore(mote_world *world, const void *bytes, size_t size, mote_effect *const *effects,
                                        int effect_count);

#ifdef __cplusplus
}
#endif

#endif
