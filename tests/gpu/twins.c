#include "twins.h"

#include "geometry/layouts.h"
#include "gpu/device.h"

#define GL_GLEXT_PROTOTYPES
#include <GL/glcorearb.h>

enum { STEPS_LATE = 3, MOST_AWAITED = 4096 };

twin_worlds twins;

/* The OpenGL back end, behind one that can be late or fail. */
static mote_gpu real;
static struct {
    int steps, asked, collected;
    int asked_in[MOST_AWAITED];
} reads;

static uint32_t make_buffer(void *user, size_t size) {
    return twins.has_no_room ? 0 : real.make_buffer(user, size);
}

static uint32_t make_shader(void *user, const char *source, mote_error *error) {
    uint32_t name = twins.refuses_shaders ? 0 : real.make_shader(user, source, error);
    if (!name && !twins.refuses_shaders) fail_with("%s", error->message);
    return name;
}

static void check_pass(const mote_gpu_pass *pass, bool is_after_others) {
    assert_false(pass->action == MOTE_GPU_UPLOAD && is_after_others);
    for (int i = 0; pass->action == MOTE_GPU_DISPATCH && i < MOTE_GPU_BINDINGS; i++) {
        assert_true(pass->buffers[i] && pass->groups > 0 && pass->groups <= UINT16_MAX);
        for (int k = 0; k < i; k++) assert_int_not_equal(pass->buffers[i], pass->buffers[k]);
    }
}

static bool run(void *user, const mote_gpu_pass *passes, int count) {
    for (int i = 0; i < count; i++) {
        check_pass(&passes[i], i > 0 && passes[i - 1].action != MOTE_GPU_UPLOAD);
        if (passes[i].action == MOTE_GPU_READ) reads.asked_in[reads.asked++ % MOST_AWAITED] = reads.steps;
    }
    return real.run(user, passes, count) && !twins.is_lost;
}

static mote_gpu_arrival collect(void *user, void *bytes, size_t size, bool waits) {
    assert_false(waits && twins.is_late && !twins.can_wait);
    if (twins.is_late && !waits && reads.steps < reads.asked_in[reads.collected % MOST_AWAITED] + STEPS_LATE)
        return MOTE_GPU_ON_ITS_WAY;
    reads.collected++;
    return real.collect(user, bytes, size, true);
}

static void count_warning(void *user, const mote_error *problem) {
    (void)user;
    twins.warnings += problem->status == MOTE_OK;
}

static void end_worlds(void) {
    EACH_SIDE(side) mote_world_destroy(twins.worlds[side]), twins.worlds[side] = NULL;
    mote_effect_release(twins.effect);
    twins.effect = NULL;
}

int finish_twins(void **state) {
    (void)state;
    end_worlds();
    bool has_errors = twins.renderer && glGetError() != GL_NO_ERROR;
    offscreen_destroy(twins.renderer);
    twins = (twin_worlds){0};
    return has_errors;
}

void start_twins(void) {
    end_worlds();
    mote_error error;
    offscreen_context context;
    if (!twins.renderer) twins.renderer = offscreen_create(twins.is_embedded ? OFFSCREEN_ES : OFFSCREEN_GL, &error);
    if (!twins.renderer || offscreen_context_borrow(&context, &error) != MOTE_OK) fail_with("%s", error.message);
    EACH_SIDE(side) {
        twins.world_options.report = side == ON_GPU ? count_warning : NULL;
        twins.worlds[side] = mote_world_create(&twins.world_options, NULL);
        assert_non_null(twins.worlds[side]);
    }
    if (mote_gl_simulate(twins.worlds[ON_GPU], context.loader, NULL, &error) != MOTE_OK) fail_with("%s", error.message);
    if (!twins.can_wait) mote_world_set_waiting(twins.worlds[ON_GPU], MOTE_WAIT_ALWAYS);
    device *dev = device_of(twins.worlds[ON_GPU]);
    real = dev->back;
    memset(&reads, 0, sizeof reads);
    dev->back.make_buffer = make_buffer, dev->back.make_shader = make_shader;
    dev->back.run = run, dev->back.collect = collect;
    dev->back.can_wait = !twins.is_late || twins.can_wait;
    if (twins.largest_buffer) dev->largest = (uint32_t)(twins.largest_buffer / 4);
}

mote_effect *compile_or_fail(const char *text) {
    mote_error error;
    mote_effect *effect = mote_effect_parse(text, &twins.effect_options, &error);
    if (!effect) fail_with("%s", error.message);
    return effect;
}

void play_on_both(mote_effect *effect) {
    mote_effect_release(twins.effect);
    twins.effect = effect;
    EACH_SIDE(side) {
        mote_play_options options = twins.play_options;
        if (side == ON_CPU || !options.simulate)
            options.simulate = side == ON_GPU ? MOTE_SIMULATE_GPU : MOTE_SIMULATE_CPU;
        twins.ids[side] = mote_play(twins.worlds[side], effect, &options);
        if (!twins.ids[side]) fail_with("%s", mote_world_error(twins.worlds[side])->message);
    }
}

void play_twins(const char *emitters) {
    static char text[16384];
    (void)snprintf(text, sizeof text, "{mote: 1, parameters: {p: 1}, emitters: [%s]}", emitters);
    start_twins();
    play_on_both(compile_or_fail(text));
}

void run_twins(double seconds, double fps) {
    for (int steps = (int)(seconds * fps + 0.5); steps > 0; steps--, reads.steps++) {
        EACH_SIDE(side) {
            if (mote_world_step(twins.worlds[side], 1 / fps) != MOTE_OK)
                fail_with("%s", mote_world_error(twins.worlds[side])->message);
        }
    }
}

void settle_twins(void) {
    for (int tries = 0; mote_world_wait(twins.worlds[ON_GPU]) != MOTE_OK; tries++, reads.steps++)
        assert_true(tries <= STEPS_LATE);
}

enum { NUMBERS = ATTRIBUTE_SLOTS + 1 };

/* An array of ids, and then one for each number. The caller frees it. */
static float *read_side(int side, const char *name, int count, bool as_drawn) {
    float *all = calloc((size_t)(count + 1) * (NUMBERS + 1), sizeof *all);
    assert_non_null(all);
    mote_particles arrays = {.id = (uint32_t *)all, .age = all + count};
    float *next = all + (size_t)2 * (size_t)count;
    for (const attribute *of = mote_attributes; of < mote_attributes + ATTRIBUTES; of++) {
        for (int k = 0; k < of->components; k++, next += count) ((float **)attribute_arrays(of, &arrays))[k] = next;
    }
    for (int tries = side == ON_GPU && twins.is_late ? 2 : 1; tries > 0; tries--) {
        settle_twins();
        arrays.count = count;
        assert_int_equal(
            (as_drawn ? mote_read_drawn : mote_read_particles)(twins.worlds[side], twins.ids[side], name, &arrays),
            MOTE_OK);
    }
    assert_int_equal(arrays.count, count);
    return all;
}

static void compare_emitter(const char *name, int count, bool as_drawn) {
    float *wanted = read_side(ON_CPU, name, count, as_drawn), *found = read_side(ON_GPU, name, count, as_drawn);
    assert_memory_equal(found, wanted, (size_t)count * sizeof(uint32_t));
    for (size_t number = 1; number <= NUMBERS; number++) {
        const float *a = found + number * (size_t)count, *b = wanted + number * (size_t)count;
        double extent = 1;
        for (int i = 0; i < count; i++) extent = isfinite(b[i]) ? fmax(extent, fabsf(b[i])) : extent;
        for (int i = 0, strays = 0; i < count; i++) {
            if (a[i] == b[i] || fabs((double)a[i] - b[i]) <= 1e-4 * extent || ++strays <= twins.strays * count)
                continue;
            fail_with("number %d of particle %d of %s is %.9g, not %.9g", (int)number - 2, i, name, a[i], b[i]);
        }
    }
    free(wanted), free(found);
}

int compare_particles(void) {
    settle_twins();
    mote_stats wanted = mote_world_stats(twins.worlds[ON_CPU]), found = mote_world_stats(twins.worlds[ON_GPU]);
    assert_int_equal(found.born, wanted.born);
    assert_int_equal(found.dropped, wanted.dropped);
    assert_int_equal(found.particles, wanted.particles);
    const char *name;
    for (int i = 0; (name = mote_effect_emitter(twins.effect, i)) != NULL; i++) {
        int count = mote_count_particles(twins.worlds[ON_CPU], twins.ids[ON_CPU], name);
        assert_int_equal(mote_count_particles(twins.worlds[ON_GPU], twins.ids[ON_GPU], name), count);
        if (count) compare_emitter(name, count, true);
    }
    return wanted.particles;
}

/* Goes through a frame's records one by one, wherever they are. */
typedef struct {
    const mote_frame *frame;
    const mote_batch *batch;
    int next_batch, index, count;
    char *copy;
    const mote_batch *only; /* if given, it passes over the batches that are not like this */
} cursor;

static bool is_like(const mote_batch *a, const mote_batch *b) {
    return a->kind == b->kind && a->layer == b->layer && a->stride == b->stride &&
           a->material->blend == b->material->blend && a->material->texture == b->material->texture &&
           a->material->shader == b->material->shader;
}

static void open_batch(cursor *at) {
    const mote_batch *batch = at->batch = &at->frame->batches[at->next_batch++];
    if (at->only && !is_like(batch, at->only)) return;
    size_t size = (size_t)batch->count * (size_t)batch->stride;
    free(at->copy);
    at->copy = malloc(size), at->index = 0, at->count = batch->count;
    assert_non_null(at->copy);
    if (!batch->gpu_buffer) {
        memcpy(at->copy, (const char *)at->frame->records + batch->offset, size);
        return;
    }
    glBindBuffer(GL_COPY_READ_BUFFER, batch->gpu_buffer);
    const uint32_t *words =
        glMapBufferRange(GL_COPY_READ_BUFFER, 0, (GLsizeiptr)(batch->offset + size), GL_MAP_READ_BIT);
    assert_non_null(words);
    at->count = (int)words[1] + (batch->kind == MOTE_BATCH_STRIPS && words[1]);
    assert_true(at->count <= batch->count);
    memcpy(at->copy, (const char *)words + batch->offset, size);
    glUnmapBuffer(GL_COPY_READ_BUFFER);
    glBindBuffer(GL_COPY_READ_BUFFER, 0);
}

/* NULL after the last. It passes over the points of strips that join nothing, with which the GPU pads its trails. */
static const char *next_record(cursor *at) {
    for (;;) {
        while (at->index == at->count && at->next_batch < at->frame->batch_count) open_batch(at);
        if (at->index == at->count) return NULL;
        const char *record = at->copy + (size_t)at->index++ * (size_t)at->batch->stride;
        if (at->batch->kind != MOTE_BATCH_STRIPS ||
            ((const mote_strip_point *)(const void *)record)->link != MOTE_STRIP_END)
            return record;
        if (at->index > 1 &&
            ((const mote_strip_point *)(const void *)(record - at->batch->stride))->link != MOTE_STRIP_END)
            return record;
    }
}

/* The first word that differs by more than rounding, or -1. An angle may wrap. */
static int find_difference(const mote_batch *batch, const char *found, const char *wanted) {
    int end = (int)record_size(batch->kind) / 4;
    for (int word = 0; word < batch->stride / 4; word++, found += 4, wanted += 4) {
        float a, b;
        uint16_t halves[2][2];
        memcpy(&a, found, 4), memcpy(&b, wanted, 4), memcpy(halves[0], found, 4), memcpy(halves[1], wanted, 4);
        int slack = word == end - 1 && batch->kind == MOTE_BATCH_STRIPS ? 0 : 16;
        bool is_near = word < end - 3 || word >= end
                           ? fabsf(a - b) <= 1e-3F * fmaxf(fabsf(b), 1)
                           : abs((int16_t)(halves[0][0] - halves[1][0])) <= slack &&
                                 abs(halves[0][1] - halves[1][1]) <= (word == end - 1 ? 1 : slack);
        if (!is_near) return word;
    }
    return -1;
}

static int compare_records(cursor wanted, cursor found) {
    int count = 0, strays = 0, most_strays = (int)(twins.strays * mote_world_stats(twins.worlds[ON_CPU]).drawn);
    for (const char *b; (b = next_record(&wanted)) != NULL; count++) {
        const char *a = next_record(&found);
        if (!a) fail_with("the GPU has only %d records", count);
        bool is_alike = is_like(found.batch, wanted.batch);
        int word = is_alike ? find_difference(wanted.batch, a, b) : 0;
        if (word >= 0 && ++strays > most_strays)
            fail_with("record %d, of batch %d, differs in %s %d", count, wanted.next_batch - 1,
                      is_alike ? "word" : "material", word);
    }
    assert_null(next_record(&found));
    free(wanted.copy), free(found.copy);
    return count;
}

int compare_frames(const mote_camera *camera) {
    const mote_frame *wanted = mote_world_draw(twins.worlds[ON_CPU], camera),
                     *found = mote_world_draw(twins.worlds[ON_GPU], camera);
    if (!wanted || !found) fail_with("%s", mote_world_error(twins.worlds[ON_GPU])->message);
    if (!twins.is_late) assert_int_equal(found->light_count, wanted->light_count);
    if (!twins.is_banded) return compare_records((cursor){wanted}, (cursor){found});
    int count = 0;
    for (int i = 0; i < wanted->batch_count; i++) {
        const mote_batch *batch = &wanted->batches[i], *first = wanted->batches;
        while (!is_like(first, batch)) first++;
        if (first == batch) count += compare_records((cursor){wanted, .only = batch}, (cursor){found, .only = batch});
    }
    return count;
}

double measure_disorder(const mote_frame *frame) {
    cursor at = {frame};
    double nearest = INFINITY, farthest = -INFINITY, worst = 0;
    for (const char *record; (record = next_record(&at)) != NULL;) {
        double depth = 0;
        EACH_AXIS(axis)
            depth += ((const mote_sprite *)(const void *)record)->position[axis] * frame->view.forward[axis];
        nearest = fmin(nearest, depth), farthest = fmax(farthest, depth), worst = fmax(worst, depth - nearest);
    }
    free(at.copy);
    return worst / (farthest - nearest);
}

void compare_after(double seconds, double fps) {
    run_twins(seconds, fps);
    assert_true(compare_particles() > 0);
    assert_true(compare_frames(NULL) > 0);
}
