/* Giving birth. Up to a page of particles is made in a worker's scratch space, moved for what is left of the step, and
 * then copied to its places. */

#include "base/prefetch.h"
#include "sim/step.h"

/* Beyond this, a position or velocity could overflow in free flight. */
static const float farthest_flight = 1e15F;

/* The inputs of one piece. Most are the same for all of its births; the rest are in the worker's rows. */
typedef struct {
    const birth_piece *piece;
    const birth_run *run;
    const particle_event *event; /* for a child */
    float common[BIRTH_INPUTS];
    uint32_t varies; /* a bit for each input */
    double moments[PAGE];
} piece_inputs;

/* When a rate that changes steadily has added up to `total`. */
static double rising_moment(const birth_run *run, double total, double now) {
    double rate = sqrt(MAX(run->rate * run->rate + 2 * run->slope * total, 0));
    return clamp(run->start + 2 * total / (run->rate + rate), run->start, now);
}

static void find_moments(piece_inputs *in, const machine *m, int at) {
    const birth_run *run = in->run;
    int count = in->piece->count;
    double first = run->lead + in->piece->skipped, now = in->piece->owner->saved.clock, *moments = in->moments;
    float *high = machine_column(m, COLUMN_BIRTH_HIGH) + at, *low = machine_column(m, COLUMN_BIRTH_LOW) + at;
    const birth_run steady = *run;
    for (int i = 0; i < count; i++) {
        double total = first + i;
        moments[i] =
            steady.slope == 0 ? MIN(steady.start + total * steady.spacing, now) : rising_moment(run, total, now);
        float nearest = (float)moments[i];
        high[i] = nearest;
        low[i] = (float)(moments[i] - nearest);
    }
}

static float *varying_row(worker *w, piece_inputs *in, int input) {
    in->varies |= 1U << input;
    return w->rows[input];
}

/* Where the instance was at each moment. */
static void follow_instance(worker *w, piece_inputs *in) {
    const instance *owner = in->piece->owner;
    const double *origin = w->world->saved.origin;
    double per_second = 1 / (owner->saved.clock - owner->start);
    for (int i = 0; owner->has_turned && i < in->piece->count; i++) {
        float frame[INSTANCE_SCALE + 1];
        pose then = mote_pose_between(&owner->from, &owner->saved.at, (in->moments[i] - owner->start) * per_second);
        mote_pose_inputs(&then, origin, frame);
        for (int k = 0; k <= INSTANCE_SCALE; k++) varying_row(w, in, k)[i] = frame[k];
    }
    for (int axis = 0; axis < 3 && owner->has_moved && !owner->has_turned; axis++) {
        double from = owner->from.position[axis], speed = (owner->saved.at.position[axis] - from) * per_second;
        float *row = varying_row(w, in, FRAME_ENTRY(axis, 3));
        for (int i = 0; i < in->piece->count; i++)
            row[i] = (float)(from - origin[axis] + (in->moments[i] - owner->start) * speed);
    }
}

static void anchor_at_host(worker *w, piece_inputs *in, const mote_particles *given) {
    for (int i = 0; i < in->piece->count; i++) {
        double place[3];
        EACH_AXIS(axis)
            place[axis] = given->position[axis] ? given->position[axis][in->piece->skipped + (uint32_t)i] : 0;
        from_host_axes(w->world->options.axes, place, place);
        EACH_AXIS(axis) varying_row(w, in, BIRTH_ANCHOR + axis)[i] = is_finite(place[axis]) ? (float)place[axis] : 0;
    }
}

/* A birth's position is an offset from its parent, from a place that the host gave, from the camera, or from the
 * instance. Only in the last case does a module in the world's space see through that. */
static void find_anchors(worker *w, piece_inputs *in) {
    const mote_world *world = w->world;
    const mote_particles *given = in->event ? NULL : world->emitted;
    int count = in->piece->count;
    if (given && (given->position[0] || given->position[1] || given->position[2])) {
        anchor_at_host(w, in, given);
        return;
    }
    EACH_AXIS(axis) {
        int place = FRAME_ENTRY(axis, 3), anchor = BIRTH_ANCHOR + axis;
        if (in->event) {
            in->common[anchor] = w->parent[SLOT_POSITION + axis];
            for (int i = 0; in->event->type == EVENT_ALIVE && i < count; i++) {
                varying_row(w, in, anchor)[i] =
                    in->common[anchor] + in->event->travel[axis] * (float)(in->moments[i] - in->event->time);
            }
        } else if (in->piece->state->rules->follows_camera) {
            in->common[anchor] = world->inputs[WORLD_CAMERA_POSITION + axis];
        } else {
            in->common[anchor] = in->common[place];
            in->common[BIRTH_BASE + axis] = in->common[place] + world->inputs[WORLD_ORIGIN + axis];
            for (int i = 0; (in->varies >> place & 1) && i < count; i++) {
                varying_row(w, in, anchor)[i] = w->rows[place][i];
                varying_row(w, in, BIRTH_BASE + axis)[i] = w->rows[place][i] + world->inputs[WORLD_ORIGIN + axis];
            }
        }
    }
}

static void count_up(float *to, uint32_t first, int count) {
    for (int i = 0; i < count; i++) to[i] = bits_float(first + (uint32_t)i);
}

static void fill(float *to, float value, int count) {
    *to = value; /* a small instance seldom has a second birth in one step */
    for (int i = 1; i < count; i++) to[i] = value;
}

static void fill_lane(const worker *w, const piece_inputs *in, int input, float *to) {
    const birth_piece *piece = in->piece;
    int source = input % SOURCES, index = input / SOURCES, count = piece->count;
    bool is_burst = in->run->spacing == 0;
    if (source == FROM_PARENT) {
        fill(to, in->event ? w->parent[index] : 0, count);
        /* A living parent goes on from one of its children to the next. */
        bool goes_on = in->event && !is_burst && (index < SLOT_VELOCITY || index == STATE_AGE);
        for (int i = 0; goes_on && i < count; i++) {
            to[i] += (index == STATE_AGE ? 1 : in->event->travel[index]) * (float)(in->moments[i] - in->event->time);
        }
    } else if (source == FROM_EMITTER) {
        for (int i = 0; i < count; i++) to[i] = (float)MAX(in->moments[i] - in->run->cycle_start, 0);
    } else if (in->varies >> index & 1) {
        memcpy(to, w->rows[index], (size_t)count * sizeof *to);
    } else if (index == INSTANCE_CLOCK) {
        for (int i = 0; i < count; i++) to[i] = (float)in->moments[i];
    } else if (index == BIRTH_ID || (index == BIRTH_SERIAL && !in->event)) {
        count_up(to, piece->first_id, count);
    } else if (index == BIRTH_SERIAL) {
        count_up(to, piece->skipped + (is_burst ? 0 : in->event->serial), count);
    } else if (index == BIRTH_INDEX && is_burst) {
        for (int i = 0; i < count; i++) to[i] = (float)(piece->skipped + (uint32_t)i);
    } else {
        fill(to, in->common[index], count);
    }
}

static void expect_places(const birth_piece *piece) {
    const page *home = &piece->state->pages.items[piece->page];
    for (int column = 0; column < piece->state->rules->column_count; column++)
        prefetch(page_column(home, column) + piece->offset, 0, 1);
}

/* Fills the lanes and columns of a piece, which start at `at`. */
static void fill_piece(worker *w, const birth_piece *piece, int at) {
    const mote_world *world = w->world;
    const emitter_state *state = piece->state;
    piece_inputs in;
    in.piece = piece;
    in.run = &world->runs.items[piece->run];
    in.event = in.run->trigger ? &world->log.list.items[in.run->event] : NULL;
    in.varies = 0;
    memcpy(in.common, piece->owner->saved.inputs, sizeof piece->owner->saved.inputs);
    memset(in.common + INSTANCE_INPUTS, 0, sizeof in.common - sizeof piece->owner->saved.inputs);
    in.common[BIRTH_COUNT] = in.run->spacing == 0 ? (float)in.run->count : 1;
    in.common[BIRTH_SEED] = state->saved.inputs[EMITTER_SEED];
    in.common[BIRTH_STRIP] = bits_float(piece->owner->saved.teleports);
    if (in.event) {
        mote_load_parent(w, state->rules, in.run->trigger, in.event);
        in.common[BIRTH_SEED] = bits_float(mote_child_seed(state, in.run->trigger, in.event));
        in.common[BIRTH_STRIP] =
            bits_float(in.event->id + (uint32_t)(in.run->trigger - state->rules->emit.triggers + 1) * 0x9e3779b9U);
    }
    expect_places(piece);
    find_moments(&in, &w->machine, at);
    count_up(machine_column(&w->machine, COLUMN_ID) + at, piece->first_id, piece->count);
    if (piece->owner->has_moved || piece->owner->has_turned) follow_instance(w, &in);
    find_anchors(w, &in);
    const program *init = &state->rules->init;
    const uint32_t counted = 1U << INSTANCE_CLOCK | 1U << BIRTH_ID | 1U << BIRTH_SERIAL | 1U << BIRTH_INDEX;
    float *to = machine_register(&w->machine, 0) + at;
    for (int k = 0; k < init->lane_count; k++, to += REGISTER_STRIDE) {
        unsigned input = (unsigned)init->lanes[k], index = input / SOURCES;
        if (input % SOURCES == FROM_INSTANCE && !((in.varies | counted) >> index & 1)) {
            fill(to, in.common[index], piece->count);
        } else {
            fill_lane(w, &in, (int)input, to);
        }
    }
}

/* Finishes the `count` births, from lane `at` of the first staging page, that belong to one emitter of one instance. */
static void finish_births(worker *w, birth_piece *first, int at, int count, bool has_company, bool may_be_far) {
    instance *owner = first->owner;
    emitter_state *state = first->state;
    int columns = state->rules->column_count;
    float *staged = w->staging[0] + at;
    const mote_particles *given = w->world->runs.items[first->run].trigger ? NULL : w->world->emitted;
    bool is_heard = wanted_events(w->world, owner, state->rules) & MOTE_EVENT_BIRTH;
    bool moves = state->saved.mode == STEPPED && owner->saved.inputs[INSTANCE_DT] > 0;
    if (given || is_heard || moves || may_be_far) {
        /* Programs work in whole blocks, and would spill into the births of the next instance. */
        if (has_company) {
            mote_copy_columns(w->staging[1], REGISTER_STRIDE, staged, REGISTER_STRIDE, columns, count);
            staged = w->staging[1];
        }
        bind_columns(w, staged, REGISTER_STRIDE, count);
        lane_set all = first_lanes(count);
        if (given) mote_write_lanes(w, owner, state, &all, given, (int)first->skipped, true);
        if (is_heard) mote_log_births(w, owner, state);
        if (moves) mote_move_particles(w, owner, state, &all, true);
        if (given || may_be_far)
            first->leaves_flight = w->world->kernels->discard_beyond(&w->machine, farthest_flight, &all);
    }
    const page *home = &state->pages.items[first->page];
    mote_copy_columns(home->data + first->offset, (size_t)home->capacity, staged, REGISTER_STRIDE, columns, count);
}

static void do_job(worker *w, const birth_job *job) {
    birth_piece *pieces = w->world->pieces.items + job->first;
    bind_columns(w, w->staging[0], REGISTER_STRIDE, job->births);
    for (int i = 0, at = 0; i < job->count; at += pieces[i++].count) fill_piece(w, &pieces[i], at);
    run_program(w, &pieces->state->rules->init, pieces->owner, pieces->state);
    lane_set all = first_lanes(job->births);
    bool may_be_far =
        pieces->state->rules->can_fly && w->world->kernels->discard_beyond(&w->machine, farthest_flight, &all);

    for (int i = 0, at = 0; i < job->count;) {
        birth_piece *first = &pieces[i];
        int count = 0;
        for (; i < job->count && pieces[i].state == first->state; i++) count += pieces[i].count;
        finish_births(w, first, at, count, count < job->births, may_be_far);
        at += count;
    }
}

void mote_give_birth(worker *w, void *context, size_t first, size_t count) {
    (void)context;
    for (size_t i = first; i < first + count; i++) do_job(w, &w->world->birth_jobs.items[i]);
}
