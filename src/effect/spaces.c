/* Between the instance's frame, the world and the scene. A module sees position and velocity in its own space, and
 * since the graph drops what nobody reads, a module that ignores them pays nothing for that. */
#include "effect/builder.h"

static term combine(builder *b, operation op, term left, term right) {
    return mote_apply(b, op, (term[]){left, right}, 2);
}

/* Through the frame's rotation and scale, or back. */
static term turn(builder *b, term vector, bool back) {
    graph *g = &b->graph;
    node scale = mote_input(b, FROM_INSTANCE, INSTANCE_SCALE), squared = APPLY(g, OP_MUL, scale, scale);
    term turned = {.count = 3};
    EACH_AXIS(row) {
        node factors[3];
        EACH_AXIS(k) {
            factors[k] = mote_input(b, FROM_INSTANCE, back ? FRAME_ENTRY(k, row) : FRAME_ENTRY(row, k));
            if (back) factors[k] = APPLY(g, OP_DIV, factors[k], squared);
        }
        turned.c[row] = APPLY(g, OP_DOT, vector.c[0], vector.c[1], vector.c[2], factors[0], factors[1], factors[2]);
    }
    return turned;
}

term mote_convert_vector(builder *b, term vector, space from, space to) {
    return (from == SPACE_LOCAL) == (to == SPACE_LOCAL) ? vector : turn(b, vector, to == SPACE_LOCAL);
}

node mote_space_ratio(builder *b, space from, space to) {
    if ((from == SPACE_LOCAL) == (to == SPACE_LOCAL)) return ONE;
    node scale = mote_input(b, FROM_INSTANCE, INSTANCE_SCALE);
    return from == SPACE_LOCAL ? scale : APPLY(&b->graph, OP_DIV, ONE, scale);
}

/* Particles in local space grow with their instance. Those that it leaves behind keep the scale of their birth. */
node mote_birth_scale(builder *b) {
    return b->home == SPACE_LOCAL ? ONE : mote_read_slots(b, SLOT_SCALE, 1).c[0];
}

/* Where the instance is, in the world or the scene. */
static term instance_place(builder *b, space in) {
    term place = {.count = 3};
    EACH_AXIS(axis) place.c[axis] = mote_input(b, FROM_INSTANCE, FRAME_ENTRY(axis, 3));
    return in == SPACE_WORLD ? combine(b, OP_ADD, place, mote_input_vector(b, FROM_WORLD, WORLD_ORIGIN)) : place;
}

static term carry(builder *b, term point, space from, term place) {
    return from == SPACE_LOCAL ? combine(b, OP_ADD, turn(b, point, false), place)
                               : turn(b, combine(b, OP_SUB, point, place), true);
}

term mote_convert_point(builder *b, term point, space from, space to) {
    if (from == to) return point;
    if (from == SPACE_LOCAL || to == SPACE_LOCAL) {
        return carry(b, point, from, instance_place(b, from == SPACE_LOCAL ? to : from));
    }
    return combine(b, to == SPACE_WORLD ? OP_ADD : OP_SUB, point, mote_input_vector(b, FROM_WORLD, WORLD_ORIGIN));
}

/* Until `init` is over, a position is an offset from an anchor, which for a child is not where the instance is. */
static bool is_unplaced(const builder *b) {
    return b->stage == STAGE_INIT && !b->in_update_list;
}

static term convert_own(builder *b, int which, term value, space from, space to) {
    if (which == 1) return mote_convert_vector(b, value, from, to);
    if (!is_unplaced(b)) return mote_convert_point(b, value, from, to);
    return carry(b, value, from, mote_input_vector(b, FROM_INSTANCE, BIRTH_BASE));
}

static void come_home(builder *b) {
    for (int which = 0; which < 2; which++) {
        term now = mote_read_slots(b, SLOT_POSITION + 3 * which, 3), back = b->at_home[which];
        bool changed = memcmp(now.c, b->away[which].c, sizeof now.c) != 0;
        if (changed && is_unplaced(b)) {
            back = convert_own(b, which, now, b->space, b->home);
        } else if (changed) {
            /* Only the change travels, or a round trip's rounding would add up step after step. */
            term change = {.count = 3};
            EACH_AXIS(axis) {
                node before = b->away[which].c[axis];
                change.c[axis] = now.c[axis] == before ? ZERO : APPLY(&b->graph, OP_SUB, now.c[axis], before);
            }
            back = combine(b, OP_ADD, back, mote_convert_vector(b, change, b->space, b->home));
        }
        mote_write_slots(b, SLOT_POSITION + 3 * which, 3, back);
    }
    b->space = b->home;
}

void mote_enter_space(builder *b, space wanted) {
    if (wanted == b->space) return;
    if (b->space != b->home) come_home(b);
    if (wanted == b->home) return;
    for (int which = 0; which < 2; which++) {
        b->at_home[which] = mote_read_slots(b, SLOT_POSITION + 3 * which, 3);
        b->away[which] = convert_own(b, which, b->at_home[which], b->home, wanted);
        mote_write_slots(b, SLOT_POSITION + 3 * which, 3, b->away[which]);
    }
    b->space = wanted;
}
