#include "compile/turns.h"

#include "language/formula.h"
#include "language/periods.h"
#include "language/slots.h"
#include "language/spaces.h"

/* After days, a float age moves in visible jerks. So the age is split into a coarse part, whose turns are dropped, and
 * a fine part that keeps its digits. */
term mote_read_turn(const site *at, int first, int components) {
    const float coarse_step = 1024;
    stage *s = at->s;
    term start = mote_read_slots(s, first, components), rate = start;
    if (s->layout->made->longest_life < coarse_step || s->layout->made->trail_samples) return start;
    if (first == SLOT_ANGLE && mote_stored_slot(s, SLOT_SPIN_ACCELERATION) != ZERO) return start;
    EACH_AXIS(axis) {
        start.c[axis] = mote_stored_slot(s, first + axis % components);
        rate.c[axis] = mote_stored_slot(s, first + components + axis % components);
    }
    const graph_node age = *graph_at(s->g, s->age);
    return COMPUTE(at,
                   "let coarse = floor(age / coarse_step) * coarse_step;"
                   "start + fract(rate / 360 * coarse) * 360 + rate * (high - coarse + low)",
                   {"high", number_term(APPLY(s->g, OP_SUB, age.in[0], age.in[2]))},
                   {"low", number_term(APPLY(s->g, OP_SUB, age.in[1], age.in[3]))},
                   {"coarse_step", constant_term(s->g, coarse_step)}, GIVEN(start), GIVEN(rate));
}

turned_axes mote_turn_within(const site *at, term basis_x, term basis_y) {
    turned_axes made = {ZERO_VECTOR, ZERO_VECTOR, ZERO_VECTOR};
    COMPUTE(at,
            "let sines = sin(radians(degrees)); let cosines = cos(radians(degrees));"
            "let basis_z = cross(basis_x, basis_y);"
            "let turned_x = basis_x * cosines.z + basis_y * sines.z;"
            "let turned_y = basis_y * cosines.z - basis_x * sines.z;"
            "let turned_z = basis_z * cosines.y + turned_x * sines.y;"
            "own_x = turned_x * cosines.y - basis_z * sines.y;"
            "own_y = turned_y * cosines.x + turned_z * sines.x;"
            "own_z = turned_z * cosines.x - turned_y * sines.x;",
            {"degrees", mote_read_turn(at, SLOT_ROTATION, 3)}, GIVEN(basis_x), GIVEN(basis_y),
            {"own_x", .result = &made.x}, {"own_y", .result = &made.y}, {"own_z", .result = &made.z});
    return made;
}

turned_axes mote_own_axes(const site *at, space in) {
    stage *s = at->s;
    term basis_x = mote_convert_direction(at, mote_read_slots(s, SLOT_BASIS, 3), s->home, in);
    term basis_y = mote_convert_direction(at, mote_read_slots(s, SLOT_BASIS + 3, 3), s->home, in);
    return mote_turn_within(at, basis_x, basis_y);
}

term mote_blade_side(const site *at, space in, term angle) {
    turned_axes own = mote_own_axes(at, in);
    return COMPUTE(at, "right * cos(radians(turn)) + up * sin(radians(turn))", {"right", own.x}, {"up", own.y},
                   {"turn", angle});
}

void mote_keep_blade_side(stage *s, const module_list *update) {
    const site at = {s, .is_for_looks = true};
    const space before = s->space;
    term added = number_term(ZERO);
    EACH_USE(use, update) {
        if (strcmp(use->type->name, "turn") == 0) RUN_USE(&at, use, {"shown_angle", .result = &added});
    }
    mote_enter_space(s, before);
    term angle = COMBINE(s->g, OP_ADD, mote_read_turn(&at, SLOT_ANGLE, 1), mote_drop_periods(s, added, 360));
    mote_write_slots(s, SLOT_SIDE, 3, mote_blade_side(&at, s->home, angle));
}
