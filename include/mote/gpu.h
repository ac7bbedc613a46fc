/* Playing effects on the GPU. With OpenGL:
 *
 *     if (mote_gl_simulate(world, SDL_GL_GetProcAddress, NULL, &error) != MOTE_OK) puts(error.message);
 *     mote_play(world, storm, &(mote_play_options){.simulate = MOTE_SIMULATE_AUTO});
 *
 * The particles then stay in the GPU's memory, and are drawn straight from it. What the host learns of them (counts,
 * events, and that an instance has ended) comes a frame or two late, so that no frame waits. See docs/gpu.md. */
#ifndef MOTE_GPU_H
#define MOTE_GPU_H

#include "instance.h"
#include "shader.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Why an instance plays on the CPU, as a static string. NULL if it is on the GPU, or has ended. */
MOTE_API const char *mote_why_on_cpu(const mote_world *world, mote_instance instance);

/* Compiles all the compute shaders that stepping and drawing the effect can need, so that no later call has to.
 * If the effect cannot play on this world's GPU, it fails, and mote_world_error says why. */
MOTE_API mote_status mote_world_prepare_gpu(mote_world *world, mote_effect *effect);

/* Waits for the GPU to finish the steps so far. Counts and stats are then exact, and the events that were on their way
 * are added to mote_world_events. With no GPU, it does nothing. A browser's GPU cannot be waited for: there it takes
 * in what has arrived, and fails with MOTE_ERROR_UNSUPPORTED if more is to come. */
MOTE_API mote_status mote_world_wait(mote_world *world);

typedef enum mote_waiting {
    /* mote_read_particles, mote_read_drawn and mote_instance_bounds wait for the GPU. So does a prewarm, a seek or a
     * step of over 2/15 s, if it may make more than 262,144 children. */
    MOTE_WAIT_FOR_READS,

    /* Nothing waits. The three reads ask for a copy, and give the last one that has arrived, which at first is empty.
     */
    MOTE_WAIT_NEVER,

    /* Every step waits, so counts and events are never late. It suits baking and tests. */
    MOTE_WAIT_ALWAYS
} mote_waiting;

/* The default is MOTE_WAIT_FOR_READS. A GPU that cannot be waited for always acts as with MOTE_WAIT_NEVER. */
MOTE_API void mote_world_set_waiting(mote_world *world, mote_waiting waiting);

/* What the world has asked of its GPU, since it was given one. */
typedef struct mote_gpu_stats {
    uint64_t dispatches, barriers;
    uint64_t uploaded, read_back; /* bytes */
    uint64_t moved;               /* about how many bytes its shaders have read and written */
    uint64_t waits, shaders;      /* times that it has waited, and shaders that it has had compiled */
    uint64_t bytes;               /* of the buffers that it holds now */
    uint64_t reserved[4];
} mote_gpu_stats;

MOTE_API mote_gpu_stats mote_world_gpu_stats(const mote_world *world);

/* The rest is only for those who write a back end, which connects a world to a graphics interface as mote_gl_simulate
 * does for OpenGL. The world hands it lists of passes, such as uploads and dispatches, to carry out in order. The back
 * end gives each buffer and shader a number, which is never 0. Offsets and sizes are in bytes, and are multiples of 4.
 */

/* Every shader has one uniform, the uint u_task, and then MOTE_GPU_BINDINGS storage buffers. In GLSL those are bound
 * from 0. In WGSL the uniform is binding 0 of group 0, and they are bound from 1. */
enum {
    MOTE_GPU_GROUP_SIZE = 128, /* threads in a work group */
    MOTE_GPU_BINDINGS = 7,     /* storage buffers */
    MOTE_GPU_READ_ONLY = 2,    /* the first of those, which shaders only read */
    MOTE_GPU_COMMAND_WORDS = 5 /* the arguments of an indirect draw */
};

typedef enum mote_gpu_action {
    /* Puts `size` of `bytes` in buffers[0], at the offset `argument`. In a list of passes, all of these come first. */
    MOTE_GPU_UPLOAD,

    /* Copies the first `size` bytes of buffers[0] to the start of buffers[1]. */
    MOTE_GPU_COPY,

    /* Runs `groups` work groups of `shader`, at most 65,535, with u_task set to `argument`. All the `buffers` are
     * given, and they all differ. */
    MOTE_GPU_DISPATCH,

    /* What the passes so far have written must be seen by all that follows: dispatches, copies, reads and draws. */
    MOTE_GPU_BARRIER,

    /* Starts bringing back the first `size` bytes of buffers[0]: see `collect`. */
    MOTE_GPU_READ,

    MOTE_GPU_FREE_BUFFER, /* buffers[0], which earlier passes of the same list may use */
    MOTE_GPU_FREE_SHADER
} mote_gpu_action;

typedef struct mote_gpu_pass {
    mote_gpu_action action;
    uint32_t shader, groups, argument, size;
    uint32_t buffers[MOTE_GPU_BINDINGS];
    const void *bytes;
} mote_gpu_pass;

typedef enum mote_gpu_arrival { MOTE_GPU_ARRIVED, MOTE_GPU_ON_ITS_WAY, MOTE_GPU_LOST } mote_gpu_arrival;

typedef struct mote_gpu {
    mote_language language; /* any but MOTE_LANGUAGE_VULKAN */
    bool can_wait;          /* `collect` can block until a read arrives */
    size_t largest_buffer;  /* that can be bound whole; at least 1 MiB */
    void *user;

    /* Makes a buffer for storage, copies, vertices and indirect draws, with any contents. 0 if there is no room. */
    uint32_t (*make_buffer)(void *user, size_t size);

    /* Compiles a compute shader. On failure, it fills `error` and returns 0. */
    uint32_t (*make_shader)(void *user, const char *source, mote_error *error);

    /* Submits the passes, which last only until it returns. Returns false if the device is lost, or has failed them. */
    bool (*run)(void *user, const mote_gpu_pass *passes, int count);

    /* If the oldest MOTE_GPU_READ has arrived, copies it to `bytes` and forgets it. With `waits`, it blocks until then.
     */
    mote_gpu_arrival (*collect)(void *user, void *bytes, size_t size, bool waits);

    /* Fills the indirect command that draws a batch, which arrives as zeros. The GPU sets word 1, the instances: one
     * for each record, less one for strips. */
    void (*describe_draw)(void *user, mote_batch_kind kind, const mote_material *material,
                          uint32_t command[MOTE_GPU_COMMAND_WORDS]);

    /* The world has freed its buffers and shaders, and will make no more calls. Reads may be left uncollected. */
    void (*release)(void *user);

    uint64_t reserved[4];
} mote_gpu;

/* Gives the world a back end, which is copied; or with NULL, takes its back end away. Any instances on the earlier one
 * are killed, and the latest frame must not be drawn again. If this fails, `gpu->release` is not called. */
MOTE_API mote_status mote_world_set_gpu(mote_world *world, const mote_gpu *gpu);

#ifdef __cplusplus
}
#endif

#endif
