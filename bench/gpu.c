/* The GPU's benchmark. It times step plus records on the GPU itself, against a copy of as many bytes and against one
 * thread of the CPU, and then times drawing apart. */
#include "bench.h"
#include "gl/surface.h"
#include "mote/preview.h"
#include "offscreen/context.h"
#include "sides/sides.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define COLUMNS "| %-8s | %-10s | %-14s | %-9s | %-25s | %-9s | %-28s | %-9s | %-6s | %-6s |\n"

/* The frames are enough to include several closings of holes. */
enum { FRAMES = 60, DRAWN_FRAMES = 5, CPU_FRAMES = 10, WIDTH = 1920, HEIGHT = 1080, MOST_ON_CPU = 10000000, CELL = 64 };

static const double most_of_a_copy = 1.5, least_speed_up = 100;

static offscreen_context context;
static surface screen;
static struct {
    PFNGLGETSTRINGPROC GetString;
    PFNGLGENQUERIESPROC GenQueries;
    PFNGLBEGINQUERYPROC BeginQuery;
    PFNGLENDQUERYPROC EndQuery;
    PFNGLGETQUERYOBJECTUI64VPROC GetQueryObjectui64v;
    PFNGLGENBUFFERSPROC GenBuffers;
    PFNGLBINDBUFFERPROC BindBuffer;
    PFNGLBUFFERDATAPROC BufferData;
    PFNGLCOPYBUFFERSUBDATAPROC CopyBufferSubData;
    PFNGLDELETEBUFFERSPROC DeleteBuffers;
    PFNGLFINISHPROC Finish;
} gl;

/* llvmpipe's own timer leaves out compute shaders and copies, so there the clock on the wall is read. */
static struct {
    GLuint queries[2];
    int turns;
    double sum, began;
    bool is_software;
} timer;

static void open_gpu(void) {
    mote_error error;
    if (offscreen_context_open(&context, OFFSCREEN_GL, &error) != MOTE_OK ||
        surface_open(&screen, context.loader, &error) != MOTE_OK)
        bench_fail("%s", error.message);
#define LOAD(name) offscreen_load(&context, gl.name, "gl" #name)
    if (!(LOAD(GetString) && LOAD(GenQueries) && LOAD(BeginQuery) && LOAD(EndQuery) && LOAD(GetQueryObjectui64v) &&
          LOAD(GenBuffers) && LOAD(BindBuffer) && LOAD(BufferData) && LOAD(CopyBufferSubData) && LOAD(DeleteBuffers) &&
          LOAD(Finish)))
        bench_fail("this OpenGL has no timers");
#undef LOAD
    gl.GenQueries(2, timer.queries);
    timer.is_software = strstr((const char *)gl.GetString(GL_RENDERER), "llvmpipe") != NULL;
}

static double milliseconds_on(clockid_t clock) {
    struct timespec time;
    clock_gettime(clock, &time);
    return (double)time.tv_sec * 1e3 + (double)time.tv_nsec * 1e-6;
}

static void add_query(int turn) {
    GLuint64 nanoseconds = 0;
    gl.GetQueryObjectui64v(timer.queries[turn % 2], GL_QUERY_RESULT, &nanoseconds);
    timer.sum += (double)nanoseconds * 1e-6;
}

static void start_turn(void) {
    if (!timer.turns) gl.Finish(), timer.sum = 0, timer.began = milliseconds_on(CLOCK_MONOTONIC);
    gl.BeginQuery(GL_TIME_ELAPSED, timer.queries[timer.turns % 2]);
}

/* It waits only for the turn before, as a game does, so that the GPU always has work. */
static void end_turn(void) {
    gl.EndQuery(GL_TIME_ELAPSED);
    if (timer.turns++) add_query(timer.turns);
}

static double mean_of_turns(void) {
    add_query(timer.turns - 1);
    gl.Finish();
    double mean = (timer.is_software ? milliseconds_on(CLOCK_MONOTONIC) - timer.began : timer.sum) / timer.turns;
    timer.turns = 0;
    return mean;
}

static void check(mote_world *world, bool succeeded) {
    if (!succeeded) bench_fail("%s", mote_world_error(world)->message);
}

static const mote_frame *take_frame(mote_world *world) {
    check(world, mote_world_step(world, STEP) == MOTE_OK);
    const mote_frame *frame = mote_world_draw(world, NULL);
    check(world, frame);
    return frame;
}

static mote_world *fill_world(mote_effect *effect, int particles, mote_simulate where) {
    mote_error error;
    mote_world *world = mote_world_create(&(mote_world_options){.budget = 1 << 28}, &error);
    if (!world || (where == MOTE_SIMULATE_GPU && mote_gl_simulate(world, context.loader, NULL, &error) != MOTE_OK))
        bench_fail("%s", error.message);
    mote_parameter rate = {"rate", {(float)particles / MEAN_LIFE}};
    mote_world_set_camera(world, &mote_effect_preview(effect)->camera);
    check(world,
          mote_play(world, effect, &(mote_play_options){.parameters = &rate, .parameter_count = 1, .simulate = where}));
    for (int i = 0; i < WARM_STEPS; i++)
        check(world, mote_world_step(world, STEP) == MOTE_OK && mote_world_wait(world) == MOTE_OK);
    take_frame(world);
    if (mote_world_stats(world).particles < 0.98 * particles)
        bench_fail("only %d particles live", mote_world_stats(world).particles);
    return world;
}

/* Each figure is for one frame, and each time is in milliseconds. */
typedef struct {
    double simulating, drawing, bytes, passes;
} gpu_figures;

static gpu_figures time_gpu(mote_effect *effect, int particles) {
    mote_world *world = fill_world(effect, particles, MOTE_SIMULATE_GPU);
    mote_gpu_stats before = mote_world_gpu_stats(world);
    gpu_figures made = {0};
    const mote_frame *frame = NULL;
    for (int i = 0; i < FRAMES; i++) {
        start_turn();
        frame = take_frame(world);
        end_turn();
    }
    made.simulating = mean_of_turns();
    mote_gpu_stats after = mote_world_gpu_stats(world);
    made.bytes = (double)(after.moved - before.moved) / FRAMES,
    made.passes = (double)(after.dispatches - before.dispatches) / FRAMES;
    for (int i = -1; i < DRAWN_FRAMES; i++) { /* the first compiles its shaders */
        mote_error error;
        surface_begin(&screen, GL_RGBA8, WIDTH, HEIGHT, NULL, NULL);
        start_turn();
        if (surface_draw(&screen, frame, false, &error) != MOTE_OK) bench_fail("%s", error.message);
        end_turn();
        if (i < 0) mean_of_turns();
    }
    made.drawing = mean_of_turns();
    mote_world_destroy(world);
    return made;
}

/* A copy reads each byte and writes it, so one of half as many moves the same. */
static double time_copy(double bytes) {
    const double largest = 1 << 30;
    int pieces = (int)(bytes / 2 / largest) + 1;
    GLsizeiptr size = (GLsizeiptr)(bytes / 2 / pieces) / 16 * 16;
    const GLenum targets[] = {GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER};
    GLuint buffers[2];
    gl.GenBuffers(2, buffers);
    for (int i = 0; i < 2; i++)
        gl.BindBuffer(targets[i], buffers[i]), gl.BufferData(targets[i], size, NULL, GL_DYNAMIC_COPY);
    for (int i = -1; i < FRAMES; i++) { /* the first gives the buffers their memory */
        start_turn();
        for (int piece = 0; piece < pieces; piece++) gl.CopyBufferSubData(targets[0], targets[1], 0, 0, size);
        end_turn();
        if (i < 0) mean_of_turns();
    }
    double time = mean_of_turns();
    gl.DeleteBuffers(2, buffers);
    return time;
}

static double time_cpu(mote_effect *effect, int particles) {
    mote_world *world = fill_world(effect, particles, MOTE_SIMULATE_CPU);
    double start = milliseconds_on(CLOCK_THREAD_CPUTIME_ID);
    for (int i = 0; i < CPU_FRAMES; i++) take_frame(world);
    double time = (milliseconds_on(CLOCK_THREAD_CPUTIME_ID) - start) / CPU_FRAMES;
    mote_world_destroy(world);
    return time;
}

static void run_row(const char *name, int particles) {
    mote_effect *effect = bench_workload(name, NULL);
    gpu_figures gpu = time_gpu(effect, particles);
    double copy = time_copy(gpu.bytes), cpu = particles <= MOST_ON_CPU ? time_cpu(effect, particles) : 0;
    mote_effect_release(effect);
    char cells[9][CELL] = {""};
    snprintf(cells[0], CELL, "%d", particles);
    snprintf(cells[1], CELL, "%.3f ms", gpu.simulating);
    snprintf(cells[2], CELL, "%.3f ms", copy);
    snprintf(cells[3], CELL, "%.2fx the cost%s", gpu.simulating / copy,
             gpu.simulating <= most_of_a_copy * copy ? "" : ": missed");
    if (cpu > 0) {
        bool misses = particles == MOST_ON_CPU && cpu < least_speed_up * gpu.simulating;
        snprintf(cells[4], CELL, "%.2f ms", cpu);
        snprintf(cells[5], CELL, "%.3gx as fast%s", cpu / gpu.simulating, misses ? ": missed" : "");
    }
    snprintf(cells[6], CELL, "%.2f ms", gpu.drawing);
    snprintf(cells[7], CELL, "%.1f", gpu.passes);
    snprintf(cells[8], CELL, "%.0f", gpu.bytes / particles);
    printf(COLUMNS, name, cells[0], cells[1], cells[2], cells[3], cells[4], cells[5], cells[6], cells[7], cells[8]);
    fflush(stdout);
}

int main(int count, char **arguments) {
    static const char *const usual[] = {"1000000", "10000000", "50000000"};
    const char *const *sizes = count > 1 ? (const char *const *)arguments + 1 : usual;
    open_gpu();
    printf("On %s, OpenGL %s\n\n", gl.GetString(GL_RENDERER), gl.GetString(GL_VERSION));
    if (timer.is_software) puts("That is a software driver, so these times say nothing of a real GPU.\n");
    printf(COLUMNS, "effect", "particles", "step + records", "a copy", "against it (1.5x or less)", "a thread",
           "against it (100x at 10M)", "drawing", "passes", "bytes");
    printf(COLUMNS, "---", "---", "---", "---", "---", "---", "---", "---", "---", "---");
    for (int i = 0; i < (count > 1 ? count - 1 : 3); i++) {
        double particles = strtod(sizes[i], NULL);
        if (!(particles >= 1000 && particles <= 2e8))
            bench_fail("usage: mote_gpu_bench [PARTICLES...], each from 1000 to 2e8");
        run_row("fountain", (int)particles);
        run_row("storm", (int)particles);
    }
    surface_close(&screen);
    offscreen_context_close(&context);
    return 0;
}
