#include "store/outputs.h"

#include "base/axes.h"
#include "base/inline.h"

/* Beyond this many bytes, a frame and the particles that it is made from do not fit in a processor's cache. */
enum { LARGE_FRAME = 12 << 20 };

/* A column with no wanted neighbour after it takes the one before, which may be in the cache already. */
static void plan_strands(uint64_t halves, int strands[STRANDS]) {
    for (int k = 0, first = 0; k < STRANDS; strands[k++] = first) {
        if (!halves) continue;
        first = lowest_bit(halves) / 2;
        if (first && !(halves & halves_of((unsigned)first + 1))) first--;
        halves &= ~halves_before(first + 2);
    }
}

/* Curves take long enough to fetch what only the writer reads, and the less is fetched early, the less leaves the cache
 * before its turn. */
static void plan_fetching(const program *p, record_outputs *made) {
    uint64_t written = halves_in(p->outputs, p->output_count) | halves_before(made->job.flies ? COLUMN_LIFE : 0);
    made->fetched_late = !PREFERS_SMALL_CODE && p->curve_count && !made->job.is_large ? written & ~p->halves : 0;
    made->fetched_early = (p->halves | written) & ~made->fetched_late;
    if (!PREFERS_SMALL_CODE && made->job.is_large) plan_strands(made->fetched_early, made->strands);
}

void mote_plan_outputs(const record_writer *writer, const span_job *first, record_outputs *made) {
    const program *p = first->program;
    const drawing *of = first->request->drawing;
    record_job *job = &made->job;
    job->channels.count = channels_of(of);
    int floats = MAX(p->output_count - RECORD_TAIL - job->channels.count - (of->is_blade ? 3 : 0), 0);
    job->kind = of->kind, job->style = first->request->style, job->view = writer->view;
    job->flies = !PREFERS_SMALL_CODE && of->flying &&
                 (p == &of->flying->unscaled || p == &of->flying->plain || p == &of->flying->tinted);
    job->turns = !program_output_is_zero(p, floats + RECORD_ANGLE);
    job->is_large = writer->size_bound >= LARGE_FRAME && of->type != DRAW_RIBBON;

    made->program = p;
    plan_fetching(p, made);
    made->negated = 0, made->unsettled = (1U << (RECORD_TAIL + floats)) - 1;
    memcpy(made->sources, p->outputs + floats, RECORD_TAIL * sizeof(operand));
    job->is_even = !PREFERS_SMALL_CODE && of->kind <= MOTE_BATCH_POINTS && !job->style && !job->channels.count &&
                   operands_are_same(p->outputs[3], p->outputs[4]) &&
                   !operand_varies(p->outputs[floats + RECORD_CELL]) &&
                   !(job->flies && operand_varies(p->outputs[RECORD_PULL]));
    made->unspread = !job->is_even ? 0 : 1U << RECORD_CELL | (uint32_t)job->flies << (RECORD_TAIL + RECORD_PULL);
    for (int k = 0; k < floats; k++) {
        /* The geometry begins with vectors, which go into the host's axes. */
        host_axis to = host_axis_of(k < floats / 3 * 3 ? writer->axes : MOTE_AXES_Y_UP, k % 3);
        int index = RECORD_TAIL + k / 3 * 3 + to.index;
        made->sources[index] = p->outputs[k];
        made->negated |= (uint32_t)(to.sign < 0) << index;
    }
}

/* Spreading the few outputs that are uniform spares each of the writer's loads a test. */
static const float *spread(const float *uniform, int count, spread_uniform *spare) {
    /* NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): only the same bits make the same records */
    if (spare->count >= count && memcmp(spare->uniform, uniform, sizeof spare->uniform) == 0) return spare->lanes;
    memcpy(spare->uniform, uniform, sizeof spare->uniform);
    spare->count = count > PAGE / 2 ? PAGE : (count + BLOCK - 1) / BLOCK * BLOCK;
    for (int block = 0; block < spare->count / BLOCK; block++) {
        float number = uniform[block];
        for (int lane = 0; lane < BLOCK; lane++) spare->lanes[block * BLOCK + lane] = number;
    }
    return spare->lanes;
}

static const float *negate(const float *numbers, size_t count, float *to) {
    for (size_t i = 0; i < count; i++) to[i] = -numbers[i];
    return to;
}

void mote_find_outputs(worker *w, record_outputs *outputs) {
    const machine *m = &w->machine;
    record_arrays *arrays = &outputs->job.arrays;
    for (uint32_t left = outputs->unsettled; left; left &= left - 1) {
        int k = lowest_bit(left);
        operand from = outputs->sources[k];
        const float *numbers = machine_array(m, from);
        bool is_spread = !operand_varies(from) && !(outputs->unspread >> k & 1);
        if (is_spread) numbers = spread(numbers, m->count, &w->spares[k]);
        if (outputs->negated >> k & 1) {
            numbers = negate(numbers, machine_lanes(m), w->rows[k]);
        } else if (is_spread ? from.bank == BANK_CONSTANT && w->spares[k].count == PAGE : from.bank != BANK_COLUMN) {
            outputs->unsettled &= ~(1U << k);
        }
        *(k < RECORD_TAIL ? &arrays->tail[k] : &arrays->geometry[k - RECORD_TAIL]) = numbers;
    }
    if (outputs->job.channels.count) find_channels(m, outputs->program, &outputs->job.channels);
}
