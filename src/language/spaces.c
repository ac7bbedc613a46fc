#include "language/spaces.h"

#include "language/slots.h"

/* Through the frame's rotation and scale, or back. */
static term turn(const site *at, term vector, bool back) {
    graph *g = at->s->g;
    node scale = mote_input_at(at, FROM_INSTANCE, INSTANCE_SCALE), squared = APPLY(g, OP_MUL, scale, scale);
    term turned = {.count = 3};
    EACH_AXIS(row) {
        node factors[3];
        EACH_AXIS(k) {
            factors[k] = mote_input_at(at, FROM_INSTANCE, back ? FRAME_ENTRY(k, row) : FRAME_ENTRY(row, k));
            if (back) factors[k] = APPLY(g, OP_DIV, factors[k], squared);
        }
        turned.c[row] = APPLY(g, OP_DOT, vector.c[0], vector.c[1], vector.c[2], factors[0], factors[1], factors[2]);
    }
    return turned;
}

term mote_convert_vector(const site *at, term vector, space from, space to) {
    return (from == SPACE_LOCAL) == (to == SPACE_LOCAL) ? vector : turn(at, vector, to == SPACE_LOCAL);
}

term mote_convert_direction(const site *at, term direction, space from, space to) {
    return COMBINE(at->s->g, OP_DIV, mote_convert_vector(at, direction, from, to),
                   number_term(mote_space_ratio(at, from, to)));
}

node mote_space_ratio(const site *at, space from, space to) {
    if ((from == SPACE_LOCAL) == (to == SPACE_LOCAL)) return ONE;
    node scale = mote_input_at(at, FROM_INSTANCE, INSTANCE_SCALE);
    return from == SPACE_LOCAL ? scale : APPLY(at->s->g, OP_DIV, ONE, scale);
}

/* Where the instance is, in the world or the scene. */
static term instance_place(const site *at, space in) {
    term place = {.count = 3};
    EACH_AXIS(axis) place.c[axis] = mote_input_at(at, FROM_INSTANCE, FRAME_ENTRY(axis, 3));
    return in == SPACE_WORLD ? COMBINE(at->s->g, OP_ADD, place, mote_input_vector(at->s, FROM_WORLD, WORLD_ORIGIN))
                             : place;
}

static term carry(const site *at, term point, space from, term place) {
    return from == SPACE_LOCAL ? COMBINE(at->s->g, OP_ADD, turn(at, point, false), place)
                               : turn(at, COMBINE(at->s->g, OP_SUB, point, place), true);
}

term mote_convert_point(const site *at, term point, space from, space to) {
    if (from == to) return point;
    if (from == SPACE_LOCAL || to == SPACE_LOCAL) {
        return carry(at, point, from, instance_place(at, from == SPACE_LOCAL ? to : from));
    }
    return COMBINE(at->s->g, to == SPACE_WORLD ? OP_ADD : OP_SUB, point,
                   mote_input_vector(at->s, FROM_WORLD, WORLD_ORIGIN));
}

static term convert_own(const site *at, int which, term value, space from, space to) {
    if (which == 1) return mote_convert_vector(at, value, from, to);
    if (at->s->is_placed) return mote_convert_point(at, value, from, to);
    return carry(at, value, from, mote_input_vector(at->s, FROM_INSTANCE, BIRTH_BASE));
}

static void come_home(stage *s) {
    for (int which = 0; which < 2; which++) {
        term now = mote_read_slots(s, SLOT_POSITION + 3 * which, 3), back = s->at_home[which];
        bool changed = memcmp(now.c, s->away[which].c, sizeof now.c) != 0;
        if (changed && !s->is_placed) {
            back = convert_own(&(site){s}, which, now, s->space, s->home);
        } else if (changed) {
            /* Only the change travels, or a round trip's rounding would add up step after step. */
            term change = {.count = 3};
            EACH_AXIS(axis) {
                node before = s->away[which].c[axis];
                change.c[axis] = now.c[axis] == before ? ZERO : APPLY(s->g, OP_SUB, now.c[axis], before);
            }
            back = COMBINE(s->g, OP_ADD, back, mote_convert_vector(&(site){s}, change, s->space, s->home));
        }
        mote_write_slots(s, SLOT_POSITION + 3 * which, 3, back);
    }
    s->space = s->home;
}

void mote_enter_space(stage *s, space wanted) {
    if (wanted == s->space) return;
    if (s->space != s->home) come_home(s);
    if (wanted == s->home) return;
    for (int which = 0; which < 2; which++) {
        s->at_home[which] = mote_read_slots(s, SLOT_POSITION + 3 * which, 3);
        s->away[which] = convert_own(&(site){s}, which, s->at_home[which], s->home, wanted);
        mote_write_slots(s, SLOT_POSITION + 3 * which, 3, s->away[which]);
    }
    s->space = wanted;
}
