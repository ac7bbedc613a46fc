/* The back end that carries out a world's passes with OpenGL 4.3 or ES 3.1. */
#include "api.h"
#include "layouts.h"
#include "programs.h"

#include "base/error.h"
#include "base/numbers.h"
#include "mote/gpu.h"

typedef struct {
    unsigned buffer;
    void *fence;
} awaited_read;

typedef struct {
    gl_api gl;
    mote_allocator allocator;
    ARRAY(awaited_read) reads; /* oldest first */
} back_end;

/* What is changed here, as the host had it. */
static const unsigned plain_targets[] = {GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, GL_SHADER_STORAGE_BUFFER};
static const unsigned plain_bindings[] = {GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, GL_SHADER_STORAGE_BUFFER_BINDING};

typedef struct {
    int program, buffers[COUNT_OF(plain_targets)];
    struct {
        int64_t buffer, start, size;
    } storage[MOTE_GPU_BINDINGS];
} host_state;

static host_state read_state(const gl_api *gl) {
    host_state state;
    gl->GetIntegerv(GL_CURRENT_PROGRAM, &state.program);
    for (int i = 0; i < COUNT_OF(plain_targets); i++) gl->GetIntegerv(plain_bindings[i], &state.buffers[i]);
    for (unsigned i = 0; i < MOTE_GPU_BINDINGS; i++) {
        gl->GetInteger64i_v(GL_SHADER_STORAGE_BUFFER_BINDING, i, &state.storage[i].buffer);
        gl->GetInteger64i_v(GL_SHADER_STORAGE_BUFFER_START, i, &state.storage[i].start);
        gl->GetInteger64i_v(GL_SHADER_STORAGE_BUFFER_SIZE, i, &state.storage[i].size);
    }
    return state;
}

static void write_state(const gl_api *gl, const host_state *state) {
    gl->UseProgram(state->program && gl->IsProgram(state->program) ? state->program : 0);
    for (unsigned i = 0; i < MOTE_GPU_BINDINGS; i++) {
        unsigned buffer = (unsigned)state->storage[i].buffer;
        if (buffer && state->storage[i].size) {
            gl->BindBufferRange(GL_SHADER_STORAGE_BUFFER, i, buffer, (ptrdiff_t)state->storage[i].start,
                                (ptrdiff_t)state->storage[i].size);
        } else {
            gl->BindBufferBase(GL_SHADER_STORAGE_BUFFER, i, buffer);
        }
    }
    for (int i = 0; i < COUNT_OF(plain_targets); i++) gl->BindBuffer(plain_targets[i], state->buffers[i]);
}

/* One that the driver has no room for is left with no size, so there is no need to read the host's errors. */
static unsigned allocate_buffer(const gl_api *gl, size_t size, unsigned use) {
    unsigned name = 0;
    int hosts = 0, granted = 0;
    gl->GetIntegerv(GL_COPY_WRITE_BUFFER, &hosts);
    gl->GenBuffers(1, &name);
    gl->BindBuffer(GL_COPY_WRITE_BUFFER, name);
    gl->BufferData(GL_COPY_WRITE_BUFFER, (ptrdiff_t)size, NULL, use);
    gl->GetBufferParameteriv(GL_COPY_WRITE_BUFFER, GL_BUFFER_SIZE, &granted);
    gl->BindBuffer(GL_COPY_WRITE_BUFFER, hosts);
    if ((size_t)granted == size) return name;
    gl->DeleteBuffers(1, &name);
    return 0;
}

static uint32_t make_buffer(void *user, size_t size) {
    return allocate_buffer(&((back_end *)user)->gl, size, GL_DYNAMIC_COPY);
}

static uint32_t make_shader(void *user, const char *source, mote_error *error) {
    return mote_gl_link(&((back_end *)user)->gl, (const unsigned[]){GL_COMPUTE_SHADER}, &source, 1, error);
}

static void copy(const gl_api *gl, unsigned from, unsigned to, size_t size) {
    gl->BindBuffer(GL_COPY_READ_BUFFER, from);
    gl->BindBuffer(GL_COPY_WRITE_BUFFER, to);
    gl->CopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, 0, 0, (ptrdiff_t)size);
}

static bool start_read(back_end *self, const mote_gpu_pass *pass) {
    const gl_api *gl = &self->gl;
    if (!array_reserve(&self->allocator, &self->reads, self->reads.count + 1)) return false;
    unsigned buffer = allocate_buffer(gl, pass->size, GL_STREAM_READ);
    if (!buffer) return false;
    copy(gl, pass->buffers[0], buffer, pass->size);
    self->reads.items[self->reads.count++] = (awaited_read){buffer, gl->FenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0)};
    return true;
}

/* `last` is the dispatch before this one, whose program and buffers are still bound. */
static void dispatch(const gl_api *gl, const mote_gpu_pass *pass, mote_gpu_pass *last, int *location) {
    if (pass->shader != last->shader) {
        gl->UseProgram(pass->shader);
        *location = gl->GetUniformLocation(pass->shader, "u_task");
    }
    for (unsigned i = 0; i < MOTE_GPU_BINDINGS; i++) {
        if (pass->buffers[i] != last->buffers[i]) gl->BindBufferBase(GL_SHADER_STORAGE_BUFFER, i, pass->buffers[i]);
    }
    gl->Uniform1ui(*location, pass->argument);
    gl->DispatchCompute(pass->groups, 1, 1);
    *last = *pass;
}

static bool run(void *user, const mote_gpu_pass *passes, int count) {
    back_end *self = user;
    const gl_api *gl = &self->gl;
    host_state hosts = read_state(gl);
    mote_gpu_pass last = {0};
    int location = -1;
    bool is_sound = true;
    for (const mote_gpu_pass *pass = passes; pass < passes + count; pass++) {
        switch (pass->action) {
        case MOTE_GPU_UPLOAD:
            gl->BindBuffer(GL_COPY_WRITE_BUFFER, pass->buffers[0]);
            gl->BufferSubData(GL_COPY_WRITE_BUFFER, (ptrdiff_t)pass->argument, (ptrdiff_t)pass->size, pass->bytes);
            break;
        case MOTE_GPU_COPY: copy(gl, pass->buffers[0], pass->buffers[1], pass->size); break;
        case MOTE_GPU_DISPATCH: dispatch(gl, pass, &last, &location); break;
        case MOTE_GPU_BARRIER: gl->MemoryBarrier(GL_BUFFER_BARRIER_BITS); break;
        case MOTE_GPU_READ: is_sound = start_read(self, pass) && is_sound; break;
        case MOTE_GPU_FREE_BUFFER: gl->DeleteBuffers(1, &pass->buffers[0]); break;
        case MOTE_GPU_FREE_SHADER: gl->DeleteProgram(pass->shader); break;
        }
    }
    write_state(gl, &hosts);
    return is_sound;
}

static void forget_read(back_end *self) {
    self->gl.DeleteSync(self->reads.items->fence);
    self->gl.DeleteBuffers(1, &self->reads.items->buffer);
    array_remove(&self->reads, 0);
}

/* A context that has been lost signals every fence, and maps nothing. */
static mote_gpu_arrival collect(void *user, void *bytes, size_t size, bool waits) {
    const uint64_t second = 1000000000;
    back_end *self = user;
    const gl_api *gl = &self->gl;
    if (!self->reads.count || !self->reads.items->fence) return MOTE_GPU_LOST;
    unsigned state;
    do state = gl->ClientWaitSync(self->reads.items->fence, GL_SYNC_FLUSH_COMMANDS_BIT, waits ? second : 0);
    while (waits && state == GL_TIMEOUT_EXPIRED);
    if (state == GL_TIMEOUT_EXPIRED) return MOTE_GPU_ON_ITS_WAY;

    int hosts = 0;
    gl->GetIntegerv(GL_COPY_READ_BUFFER, &hosts);
    gl->BindBuffer(GL_COPY_READ_BUFFER, self->reads.items->buffer);
    const void *mapped =
        state == GL_WAIT_FAILED ? NULL : gl->MapBufferRange(GL_COPY_READ_BUFFER, 0, (ptrdiff_t)size, GL_MAP_READ_BIT);
    if (mapped) memcpy(bytes, mapped, size);
    bool is_whole = mapped && gl->UnmapBuffer(GL_COPY_READ_BUFFER);
    gl->BindBuffer(GL_COPY_READ_BUFFER, hosts);
    forget_read(self);
    return is_whole ? MOTE_GPU_ARRIVED : MOTE_GPU_LOST;
}

static void describe_draw(void *user, mote_batch_kind kind, const mote_material *material,
                          uint32_t command[MOTE_GPU_COMMAND_WORDS]) {
    (void)user;
    vertex_range range = vertices_of(kind, material);
    command[0] = (uint32_t)range.count;
    command[2] = (uint32_t)range.first;
}

static void release(void *user) {
    back_end *self = user;
    while (self->reads.count) forget_read(self);
    array_free(&self->allocator, &self->reads);
    mote_free(&self->allocator, self);
}

mote_status mote_gl_simulate(mote_world *world, mote_gl_loader *loader, const mote_allocator *allocator,
                             mote_error *error) {
    if (!world || !loader) return mote_fail(error, MOTE_ERROR_ARGUMENT, "the %s is NULL", world ? "loader" : "world");
    back_end made = {.allocator = allocator ? *allocator : (mote_allocator){0}};
    mote_status status = mote_gl_load_api(&made.gl, loader, error);
    if (status != MOTE_OK) return status;
    int blocks = 0, largest = 0;
    if (made.gl.computes) {
        made.gl.GetIntegerv(GL_MAX_COMPUTE_SHADER_STORAGE_BLOCKS, &blocks);
        made.gl.GetIntegerv(GL_MAX_SHADER_STORAGE_BLOCK_SIZE, &largest);
    }
    if (blocks < MOTE_GPU_BINDINGS) {
        return mote_fail(
            error, MOTE_ERROR_UNSUPPORTED,
            "the context is \"%s\": simulating needs the compute shaders of OpenGL 4.3 or ES 3.1, with %d storage buffers",
            (const char *)made.gl.GetString(GL_VERSION), MOTE_GPU_BINDINGS);
    }
    back_end *self = mote_allocate(&made.allocator, sizeof *self);
    if (!self) return mote_fail_memory(error);
    *self = made;
    const mote_gpu gpu = {language_of(&made.gl),
                          true,
                          largest > 0 ? (size_t)largest : INT32_MAX,
                          self,
                          make_buffer,
                          make_shader,
                          run,
                          collect,
                          describe_draw,
                          release};
    status = mote_world_set_gpu(world, &gpu);
    if (status == MOTE_OK) return MOTE_OK;
    release(self);
    if (error) *error = *mote_world_error(world);
    return status;
}
