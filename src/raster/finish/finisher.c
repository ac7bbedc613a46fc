/* The interface of finishing: checks a call, lays out its memory, and shares the rows among threads. */
#include "base/error.h"
#include "base/float_mode.h"
#include "base/jobs.h"
#include "base/memory.h"
#include "geometry/bloom.h"
#include "mote/raster.h"
#include "raster/finish/job.h"

/* Threads take about this many pixels at a time. */
enum { BAND_PIXELS = 16384 };

struct mote_finisher {
    mote_finisher_options options;
    ARRAY(float) memory; /* each thread's spare rows, and then the levels of bloom */
};

mote_finisher *mote_finisher_create(const mote_finisher_options *options, mote_error *error) {
    mote_finisher_options chosen = options ? *options : (mote_finisher_options){0};
    if (!mote_simd_name(chosen.simd)) {
        mote_fail(error, MOTE_ERROR_UNSUPPORTED, "this machine lacks that instruction set");
        return NULL;
    }
    chosen.simd = simd_resolve(chosen.simd);
    mote_finisher *self = mote_allocate_zeroed(&chosen.allocator, 1, sizeof *self);
    if (self) self->options = chosen;
    if (!self) mote_fail_memory(error);
    return self;
}

void mote_finisher_destroy(mote_finisher *self) {
    if (!self) return;
    mote_free(&self->options.allocator, self->memory.items);
    mote_free(&self->options.allocator, self);
}

typedef struct {
    const finish_job *job;
    finish_step *step;
    int level, band_rows;
    float *spares;
} sweep;

static void work_on_band(void *context, int band, int thread) {
    const sweep *self = context;
    const bloom_level *levels = self->job->levels;
    float *spare = self->spares + (size_t)thread * SPARE_ROWS * levels->pitch + ROW_MARGIN;
    int end = MIN((band + 1) * self->band_rows, levels[self->level].height);
    float_mode host = enter_standard_floats();
    for (int y = band * self->band_rows; y < end; y++) self->step(self->job, self->level, y, spare);
    leave_standard_floats(host);
}

static void for_each_row(const mote_finisher *self, const finish_job *job, int level, finish_step *step) {
    const bloom_level *rows = &job->levels[level];
    sweep work = {job, step, level, 1 + BAND_PIXELS / rows->width, self->memory.items};
    jobs_for_each(&self->options.jobs, (rows->height - 1) / work.band_rows + 1, work_on_band, &work);
}

static bool lay_out_levels(mote_finisher *self, const mote_float_image *light, const bloom_plan *plan,
                           bloom_level *levels) {
    size_t starts[MOST_BLOOM_LEVELS], size = 0;
    for (int i = 0; i <= plan->last_level; i++) {
        int width = bloom_side(light->width, i), height = bloom_side(light->height, i);
        size_t pitch = (size_t)(width + 3 * ROW_MARGIN - 1) / ROW_MARGIN * ROW_MARGIN;
        levels[i] = (bloom_level){width, height, pitch, .from_next = plan->from_next[i]};
        starts[i] = size;
        size += pitch * (size_t)(i ? 3 * height : SPARE_ROWS * jobs_threads(&self->options.jobs));
    }
    if (size > self->memory.capacity) {
        if (!array_reserve(&self->options.allocator, &self->memory, size)) return false;
        memset(self->memory.items, 0, self->memory.capacity * sizeof(float)); /* vectors run into the margins */
    }
    for (int i = 1; i <= plan->last_level; i++) levels[i].values = self->memory.items + starts[i];
    return true;
}

static const char *find_fault(const mote_finisher *self, const mote_float_image *light, const mote_finish *finish) {
    if (!self || !light || !light->pixels) return "finishing needs a finisher, and light with pixels";
    if (!light->is_linear) return "only linear light can be finished: set the float image's is_linear before drawing";
    if (!is_within(light->width, 1, MOTE_RASTER_MAX_SIDE) || !is_within(light->height, 1, MOTE_RASTER_MAX_SIDE))
        return "each side of a picture must be from 1 to 16384 pixels";
    if (!IS_CLEAR(finish->reserved)) return RESERVED_FAULT;
    if (!is_within(finish->exposure, 0, FLT_MAX)) return "the exposure must be finite, and not negative";
    if ((unsigned)finish->tone_map > MOTE_TONE_MAP_NEUTRAL) return "the tone map must be a mote_tone_map";
    if (!is_within(finish->bloom.strength, 0, 1000)) return "the bloom's strength must be from 0 to 1000";
    if (!is_within(finish->bloom.radius, 0, 1)) return "the bloom's radius must be from 0 to 1 picture heights";
    return finish->bloom.threshold >= 0 ? NULL : "the bloom's threshold must be a number that is not negative";
}

static mote_status finish_into(mote_finisher *self, const mote_float_image *light, const mote_finish *finish,
                               mote_image image, bool premultiplied, mote_error *error) {
    mote_finish chosen = finish ? *finish : (mote_finish){0};
    const char *fault = find_fault(self, light, &chosen);
    if (fault) return mote_fail(error, MOTE_ERROR_ARGUMENT, "%s", fault);
    if (chosen.exposure == 0) chosen.exposure = 1;
    float_mode host = enter_standard_floats();
    bloom_plan plan = plan_bloom(&chosen.bloom, light->height);
    leave_standard_floats(host);
    bloom_level levels[MOST_BLOOM_LEVELS];
    if (!lay_out_levels(self, light, &plan, levels)) return mote_fail_memory(error);

    const finish_job job = {*light, chosen, levels, image, premultiplied};
    mote_simd simd = self->options.simd;
    for (int i = 1; i <= plan.last_level; i++) for_each_row(self, &job, i, SIMD_PICK(mote_bloom_shrink, simd));
    for (int i = plan.last_level - 1; i > 0; i--) for_each_row(self, &job, i, SIMD_PICK(mote_bloom_gather, simd));
    for_each_row(self, &job, 0, SIMD_PICK(mote_finish_row, simd));
    return MOTE_OK;
}

mote_status mote_finish_image(mote_finisher *self, const mote_float_image *light, const mote_finish *finish,
                              const mote_image *image, bool premultiplied, mote_error *error) {
    if (!image || !image->pixels || (light && (image->width != light->width || image->height != light->height)))
        return mote_fail(error, MOTE_ERROR_ARGUMENT, "the image must have pixels, and be as large as the light");
    return finish_into(self, light, finish, *image, premultiplied, error);
}

mote_status mote_finish_light(mote_finisher *self, const mote_float_image *light, const mote_finish *finish,
                              mote_error *error) {
    return finish_into(self, light, finish, (mote_image){0}, true, error);
}
