#include "gpu/reads.h"

#include "gpu/programs.h"
#include "gpu/reports.h"
#include "gpu/shaders.h"

/* Asks for up to `count` of the living, from the one of rank `first` on. */
static void ask_for_particles(gpu_cohort *g, bool as_drawn, uint32_t first, uint32_t count) {
    device *dev = g->dev;
    const cohort *c = g->cohort;
    const emitter *e = emitter_in(g);
    gpu_buffer work = mote_gpu_take(dev, mote_gpu_rank_words(g)),
               target = mote_gpu_take(dev, 1 + (uint64_t)count * READ_WORDS);
    if (work.name && target.name) {
        mote_gpu_rank(g, false, work, 0);
        look_job look = {mote_gpu_put_program(dev, as_drawn ? &e->drawn[c->mode] : &e->state[c->mode], c), first,
                         count};
        uint32_t job = PUT(dev, look), scope = mote_gpu_put_scope(g),
                 pieces = mote_gpu_put_pieces(g, SEGMENT_LIVING, 1);
        uint32_t shader = mote_gpu_shader(dev, c->store, (shader_choice){SHADER_READ, as_drawn, c->mode});
        EACH_SEGMENT(s, g) {
            dispatch each = mote_gpu_over_slots(g, s, shader, scope, job);
            each.task.pieces = pieces, each.work = work, each.target = target;
            mote_gpu_dispatch(dev, &each);
        }
        mote_gpu_ask_for_copy(g, as_drawn, target, 1 + count * READ_WORDS);
    }
    mote_gpu_give_back(dev, &work);
    mote_gpu_give_back(dev, &target);
}

/* Returns how many it has filled, from entry `first` on. */
static int copy_out(const late_copy *copy, const particle_arrays *to, int first) {
    int count = copy->words
                    ? MIN((int)MIN(copy->words[0] - (uint32_t)first, (copy->size - 1) / READ_WORDS), to->count - first)
                    : 0;
    for (int i = first; i < first + count; i++) {
        const uint32_t *own = copy->words + 1 + (size_t)(i - first) * READ_WORDS, *state = own + READ_STATE;
        if (to->id) to->id[i] = own[READ_ID];
        if (to->age) to->age[i] = bits_float(state[STATE_AGE]);
        for (int slot = 0; slot < ATTRIBUTE_SLOTS; slot++) {
            if (to->slots[slot])
                to->slots[slot][i] = bits_float(state[slot]) * (slot < SLOT_LIFE ? to->signs[slot] : 1);
        }
    }
    return count;
}

static void forget_copy(device *dev, late_copy *copy) {
    mote_free(dev->allocator, copy->words);
    copy->words = NULL;
}

int mote_gpu_read(const cohort *c, const particle_arrays *to, bool as_drawn) {
    gpu_cohort *g = gpu_side(c);
    device *dev = g->dev;
    late_copy *copy = &g->copies[as_drawn];
    uint32_t most_at_once = (dev->largest - 1) / READ_WORDS;
    if (may_wait(dev)) mote_gpu_ask_for_report(dev, false);
    mote_gpu_collect(dev, may_wait(dev));
    uint32_t wanted = (uint32_t)MIN(most_held(g), (uint64_t)to->count);
    if (!wanted || dev->has_failed) return 0;
    if (!may_wait(dev)) {
        if (!copy->is_awaited) ask_for_particles(g, as_drawn, 0, MIN(wanted, most_at_once));
        mote_gpu_run(dev);
        return copy_out(copy, to, 0);
    }
    int filled = 0;
    for (uint32_t first = 0; first < wanted && first == (uint32_t)filled; first += most_at_once) {
        forget_copy(dev, copy);
        ask_for_particles(g, as_drawn, first, MIN(wanted - first, most_at_once));
        mote_gpu_collect(dev, true);
        filled += copy_out(copy, to, filled);
    }
    forget_copy(dev, copy);
    return filled;
}

void mote_gpu_enclose(const cohort *c, scene_box *box) {
    gpu_cohort *g = gpu_side(c);
    device *dev = g->dev;
    if (!c->held) return;
    mote_gpu_clear_counters(dev, g->counters + COHORT_BOX, 6);
    uint32_t job = PUT(dev, (look_job){mote_gpu_put_program(dev, &emitter_in(g)->extent[c->mode], c)}),
             scope = mote_gpu_put_scope(g);
    uint32_t shader = mote_gpu_shader(dev, c->store, (shader_choice){SHADER_EXTENT, 0, c->mode});
    EACH_SEGMENT(s, g) {
        dispatch each = mote_gpu_over_slots(g, s, shader, scope, job);
        mote_gpu_dispatch(dev, &each);
    }
    mote_gpu_ask_for_box(g);
    mote_gpu_collect(dev, may_wait(dev));
    EACH_AXIS(axis) {
        box->corners[axis] = MIN(g->box.corners[axis], box->corners[axis]);
        box->corners[axis + 3] = MAX(g->box.corners[axis + 3], box->corners[axis + 3]);
    }
}
