#include "store/birth_inputs.h"

#include "base/inline.h"
#include "store/spans.h"

/* The one input of the emitter that `init` reads is kept after those of the instance. */
enum { BIRTH_CYCLE_TIME = BIRTH_INPUTS, KNOWN_INPUTS };

/* Some births of one piece. Most inputs are the same for them all. The rest are in the worker's rows. */
typedef struct {
    worker *w;
    const birth_piece *piece;
    uint32_t first, first_id;
    uint64_t varies; /* a bit for each input */
    float *same;     /* KNOWN_INPUTS of them */
    double *moments;
} piece_inputs;

/* Where to put an input's number for each birth. */
static ALWAYS_INLINE float *row_of(piece_inputs *in, int count, int input) {
    if (count == 1) return &in->same[input];
    in->varies |= (uint64_t)1 << input;
    return in->w->rows[input];
}

static ALWAYS_INLINE void count_up(float *to, uint32_t first, int count) {
    for (int i = 0; i < count; i++) to[i] = bits_float(first + (uint32_t)i);
}

static ALWAYS_INLINE void find_moments(piece_inputs *in, int count, const span *staged, int at) {
    const birth_run run = in->piece->run;
    double now = in->piece->cohort->around->clock;
    float *high = row_of(in, count, INSTANCE_CLOCK), *low = row_of(in, count, INSTANCE_CLOCK + 1),
          *cycle = row_of(in, count, BIRTH_CYCLE_TIME);
    float *stored_high = span_column(staged, COLUMN_BIRTH_HIGH) + at,
          *stored_low = span_column(staged, COLUMN_BIRTH_LOW) + at;
    for (int i = 0; i < count; i++) {
        double moment = in->moments[i] = moment_of_birth(&run, in->first + (uint32_t)i, now);
        float nearest = (float)moment;
        stored_high[i] = high[i] = nearest;
        stored_low[i] = low[i] = (float)(moment - nearest);
        cycle[i] = (float)MAX(moment - run.cycle_start, 0);
    }
}

static ALWAYS_INLINE void number_births(piece_inputs *in, int count) {
    const birth_piece *piece = in->piece;
    const birth_run *run = &piece->run;
    const cohort *c = piece->cohort;
    bool is_burst = run->spacing == 0;
    uint32_t serial = run->event ? in->first + (is_burst ? 0 : run->event->serial) : in->first_id;
    count_up(row_of(in, count, BIRTH_ID), in->first_id, count);
    count_up(row_of(in, count, BIRTH_SERIAL), serial, count);
    float *index = is_burst ? row_of(in, count, BIRTH_INDEX) : NULL;
    for (int i = 0; index && i < count; i++) index[i] = (float)(in->first + (uint32_t)i);
    in->same[BIRTH_COUNT] = is_burst ? (float)run->count : 1;
    in->same[BIRTH_SEED] = c->inputs[EMITTER_SEED];
    in->same[BIRTH_STRIP] = bits_float(c->around->teleports);
    if (!run->event) return;
    in->same[BIRTH_SEED] = bits_float(mote_child_seed(c, run->trigger, run->event));
    in->same[BIRTH_STRIP] = bits_float(strip_of_child(c, run->trigger, run->event->id));
}

/* Where the instance was at each moment. */
static void follow_instance(piece_inputs *in, int count, const surroundings *around) {
    const double *origin = in->w->shop->origin;
    double per_second = 1 / (around->clock - around->start);
    for (int i = 0; around->has_turned && i < count; i++) {
        float frame[INSTANCE_SCALE + 1];
        pose then = mote_pose_between(&around->from, &around->at, (in->moments[i] - around->start) * per_second);
        mote_pose_inputs(&then, origin, frame);
        for (int k = 0; k <= INSTANCE_SCALE; k++) row_of(in, count, k)[i] = frame[k];
    }
    for (int axis = 0; axis < 3 && !around->has_turned; axis++) {
        double from = around->from.position[axis], speed = (around->at.position[axis] - from) * per_second;
        float *row = row_of(in, count, FRAME_ENTRY(axis, 3));
        for (int i = 0; i < count; i++)
            row[i] = (float)(from - origin[axis] + (in->moments[i] - around->start) * speed);
    }
}

/* One number of a parent's state, for each birth. A living parent goes on from one of its children to the next. */
static void follow_parent(const piece_inputs *in, int count, int index, float *to) {
    const birth_run *run = &in->piece->run;
    for (int i = 0; i < count; i++) to[i] = run->event ? in->w->parent[index] : 0;
    if (!run->event || run->spacing == 0 || (index >= SLOT_VELOCITY && index != STATE_AGE)) return;
    float rate = index == STATE_AGE ? 1 : ((const alive_event *)run->event)->travel[index];
    for (int i = 0; i < count; i++) to[i] += rate * (float)(in->moments[i] - run->event->time);
}

static void anchor_at_host(piece_inputs *in, int count, const particle_arrays *given, int axis) {
    const float *places = given->slots[SLOT_POSITION + axis];
    float *anchor = row_of(in, count, BIRTH_ANCHOR + axis);
    for (int i = 0; i < count; i++) {
        float place = places ? places[in->first + (uint32_t)i] * given->signs[axis] : 0;
        anchor[i] = is_finite(place) ? place : 0;
    }
}

static void turn_as_given(piece_inputs *in, int count, const particle_arrays *given) {
    for (int i = 0; given->has_turn && i < count; i++) {
        pose turned = in->piece->cohort->around->at;
        for (int k = 0; k < 4; k++) {
            float part = given->turn[k] ? given->turn[k][in->first + (uint32_t)i] : 0;
            turned.rotation[k] = !is_finite(part) ? 0 : k < 3 ? part * given->signs[k] : part;
        }
        mote_pose_normalize(&turned);
        float frame[INSTANCE_SCALE + 1];
        mote_pose_inputs(&turned, turned.position, frame);
        EACH_AXIS(row) {
            EACH_AXIS(k) row_of(in, count, FRAME_ENTRY(row, k))[i] = frame[FRAME_ENTRY(row, k)];
        }
    }
}

static ALWAYS_INLINE void anchor_at_instance(piece_inputs *in, int count, int axis) {
    int place = FRAME_ENTRY(axis, 3);
    float origin = in->w->shop->inputs[WORLD_ORIGIN + axis];
    in->same[BIRTH_ANCHOR + axis] = in->same[place];
    in->same[BIRTH_BASE + axis] = in->same[place] + origin;
    for (int i = 0; (in->varies >> place & 1) && i < count; i++) {
        row_of(in, count, BIRTH_ANCHOR + axis)[i] = in->w->rows[place][i];
        row_of(in, count, BIRTH_BASE + axis)[i] = in->w->rows[place][i] + origin;
    }
}

/* A birth's position is an offset from its parent, from a place that the host gave, from the camera, or from the
 * instance. Only in the last case does a module in the world's space see through that. */
static ALWAYS_INLINE void find_anchors(piece_inputs *in, int count) {
    const birth_run *run = &in->piece->run;
    const particle_arrays *given = run->given;
    if (given) turn_as_given(in, count, given);
    if (given && !given->slots[SLOT_POSITION] && !given->slots[SLOT_POSITION + 1] && !given->slots[SLOT_POSITION + 2])
        given = NULL;
    EACH_AXIS(axis) {
        if (run->event) {
            follow_parent(in, count, SLOT_POSITION + axis, row_of(in, count, BIRTH_ANCHOR + axis));
        } else if (given) {
            anchor_at_host(in, count, given, axis);
        } else if (in->piece->cohort->store->emitter->follows_camera) {
            in->same[BIRTH_ANCHOR + axis] = in->w->shop->inputs[WORLD_CAMERA_POSITION + axis];
        } else {
            anchor_at_instance(in, count, axis);
        }
    }
}

/* It is compiled twice, so that the copy for a single birth has none of the loops. */
static ALWAYS_INLINE void find_inputs(piece_inputs *in, int count, const span *staged, int at) {
    const birth_run *run = &in->piece->run;
    const cohort *c = in->piece->cohort;
    const surroundings *around = c->around;
    memcpy(in->same, around->inputs, sizeof around->inputs);
    memset(in->same + INSTANCE_INPUTS, 0, (KNOWN_INPUTS - INSTANCE_INPUTS) * sizeof(float));
    if (run->event) mote_load_parent(in->w, c, run->trigger, run->events, run->event);
    if (!in->piece->is_early) find_moments(in, count, staged, at);
    number_births(in, count);
    count_up(span_column(staged, c->store->emitter->id_column) + at, in->first_id, count);
    if (around->has_moved || around->has_turned) follow_instance(in, count, around);
    find_anchors(in, count);
}

static unsigned index_of(int input) {
    return (unsigned)input % SOURCES == FROM_EMITTER ? BIRTH_CYCLE_TIME : (unsigned)input / SOURCES;
}

static void fill_piece(worker *w, const birth_piece *piece, const program *init, const span *staged, int at) {
    float same[KNOWN_INPUTS];
    double moments[PAGE];
    piece_inputs in = {w, piece, piece->first, piece->first_id, 0, same, moments};
    find_inputs(&in, piece->count, staged, at);
    for (int k = 0; k < init->lane_count; k++) {
        unsigned index = index_of(init->lanes[k]);
        float *to = machine_register(&w->machine, k) + at;
        if (init->lanes[k] % SOURCES == FROM_PARENT) {
            follow_parent(&in, piece->count, (int)index, to);
        } else if (in.varies >> index & 1) {
            memcpy(to, w->rows[index], (size_t)piece->count * sizeof *to);
        } else {
            /* A block at a time: a register has spare lanes at its end, and the next piece is filled after this one. */
            float number = same[index];
            for (const float *end = to + piece->count; to < end; to += BLOCK) {
                for (int i = 0; i < BLOCK; i++) to[i] = number;
            }
        }
    }
}

/* A small instance seldom has a second birth in one step. So each birth gets a row of inputs, and a block of those rows
 * is then turned into lanes. What is left in the rows beyond the last birth goes to lanes that are not used. */
static void fill_one_by_one(worker *w, const birth_piece *piece, const program *init, const span *staged) {
    float rows[BLOCK][KNOWN_INPUTS] = {{0}};
    uint32_t next = 0;
    for (int block = 0; block < staged->count; block += BLOCK) {
        for (int at = block, end = MIN(block + BLOCK, staged->count); at < end; at++) {
            double moment = 0;
            piece_inputs in = {w, piece, piece->first + next, piece->first_id + next, 0, rows[at - block], &moment};
            find_inputs(&in, 1, staged, at);
            if (++next == (uint32_t)piece->count) piece++, next = 0;
        }
        for (int k = 0; k < init->lane_count; k++) {
            const float *from = rows[0] + index_of(init->lanes[k]);
            float *to = machine_register(&w->machine, k) + block;
            for (size_t i = 0; i < BLOCK; i++) to[i] = from[i * KNOWN_INPUTS];
        }
    }
}

static bool reads_parent(const program *init) {
    for (int k = 0; k < init->lane_count; k++) {
        if (init->lanes[k] % SOURCES == FROM_PARENT) return true;
    }
    return false;
}

void mote_fill_birth_inputs(worker *w, const birth_piece *first, const birth_piece *end, const span *staged) {
    const program *init = &first->cohort->store->emitter->init;
    if (!PREFERS_SMALL_CODE && end - first >= 4 && staged->count < 3 * (end - first) && !reads_parent(init)) {
        fill_one_by_one(w, first, init, staged);
        return;
    }
    for (int at = 0; first < end; at += first++->count) fill_piece(w, first, init, staged, at);
}
