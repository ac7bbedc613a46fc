/* For src/gpu: hands a world's passes to WebGPU. mote.wasm does not have this. */

#include "mote/gpu.h"
#include "bridge.h"

/* `gpu` is the number by which src/engine.ts knows the back end. */
uint32_t IMPORT(gpu_make_buffer)(void *gpu, size_t size);
uint32_t IMPORT(gpu_make_shader)(void *gpu, const char *source);
void IMPORT(gpu_upload)(void *gpu, uint32_t buffer, uint32_t offset, const void *bytes, uint32_t size);
void IMPORT(gpu_copy)(void *gpu, uint32_t from, uint32_t to, uint32_t size);
void IMPORT(gpu_dispatch)(void *gpu, uint32_t shader, uint32_t groups, uint32_t task, const uint32_t *buffers,
                          int count);
void IMPORT(gpu_read)(void *gpu, uint32_t buffer, uint32_t size);
void IMPORT(gpu_free)(void *gpu, uint32_t name);
bool IMPORT(gpu_submit)(void *gpu);
bool IMPORT(gpu_collect)(void *gpu, void *bytes, size_t size);
void IMPORT(gpu_release)(void *gpu);

static uint32_t make_buffer(void *gpu, size_t size) {
    return gpu_make_buffer(gpu, size);
}

/* WebGPU tells of a shader that it has refused only later, and the back end then fails as a whole. */
static uint32_t make_shader(void *gpu, const char *source, mote_error *error) {
    (void)error;
    return gpu_make_shader(gpu, source);
}

static bool run(void *gpu, const mote_gpu_pass *passes, int count) {
    for (const mote_gpu_pass *pass = passes; pass < passes + count; pass++) {
        const uint32_t *buffers = pass->buffers;
        switch (pass->action) {
        case MOTE_GPU_UPLOAD: gpu_upload(gpu, buffers[0], pass->argument, pass->bytes, pass->size); break;
        case MOTE_GPU_COPY: gpu_copy(gpu, buffers[0], buffers[1], pass->size); break;
        case MOTE_GPU_DISPATCH:
            gpu_dispatch(gpu, pass->shader, pass->groups, pass->argument, buffers, MOTE_GPU_BINDINGS);
            break;
        case MOTE_GPU_BARRIER: break; /* WebGPU puts one wherever it is needed */
        case MOTE_GPU_READ: gpu_read(gpu, buffers[0], pass->size); break;
        case MOTE_GPU_FREE_BUFFER: gpu_free(gpu, buffers[0]); break;
        case MOTE_GPU_FREE_SHADER: gpu_free(gpu, pass->shader); break;
        }
    }
    return gpu_submit(gpu);
}

static mote_gpu_arrival collect(void *gpu, void *bytes, size_t size, bool waits) {
    (void)waits;
    if (gpu_collect(gpu, bytes, size)) return MOTE_GPU_ARRIVED;
    return gpu_submit(gpu) ? MOTE_GPU_ON_ITS_WAY : MOTE_GPU_LOST;
}

/* Every draw is indexed, as indicesOf in src/three/geometry.ts has it. */
static void describe_draw(void *gpu, mote_batch_kind kind, const mote_material *material,
                          uint32_t command[MOTE_GPU_COMMAND_WORDS]) {
    (void)gpu;
    command[0] = kind != MOTE_BATCH_MESHES ? 6 : (uint32_t)material->mesh->index_count * (material->culls_back ? 1 : 2);
}

static void release(void *gpu) {
    gpu_release(gpu);
}

void EXPORT(gpu_bindings)(void) {
    begin_list(NULL);
    for (int i = 0; i < MOTE_GPU_BINDINGS; i++)
        put_word(NULL, i < MOTE_GPU_READ_ONLY ? "read-only-storage" : "storage");
    end();
}

void EXPORT(world_set_gpu)(mote_world *world, void *gpu, size_t largest_buffer) {
    mote_world_set_gpu(world, &(mote_gpu){MOTE_LANGUAGE_WGSL, false, largest_buffer, gpu, make_buffer, make_shader, run,
                                          collect, describe_draw, release});
}

void EXPORT(world_prepare_gpu)(mote_world *world, mote_effect *effect) {
    mote_world_prepare_gpu(world, effect);
}

void EXPORT(world_wait)(mote_world *world) {
    mote_world_wait(world);
}

void EXPORT(world_gpu_stats)(const mote_world *world) {
    mote_gpu_stats stats = mote_world_gpu_stats(world);
    begin_object(NULL);
    put_number("dispatches", (double)stats.dispatches);
    put_number("uploaded", (double)stats.uploaded);
    put_number("readBack", (double)stats.read_back);
    put_number("shaders", (double)stats.shaders);
    put_number("bytes", (double)stats.bytes);
    end();
}
