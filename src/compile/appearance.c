#include "compile/appearance.h"

#include "language/fields.h"
#include "language/objects.h"
#include "language/particle.h"
#include "language/periods.h"
#include "language/slots.h"
#include "language/spaces.h"

/* An angle or a rotation, but for whole turns. After days, a float age moves in visible jerks. So the age is split into
 * a coarse part, whose turns are dropped, and a fine part that keeps its digits. */
static term read_turn(const site *at, int first, int components) {
    const float coarse_step = 1024;
    stage *s = at->s;
    term start = mote_read_slots(s, first, components), rate = start;
    bool is_growing = first == SLOT_ANGLE && mote_stored_slot(s, SLOT_SPIN_ACCELERATION) != ZERO;
    if (s->layout->made->longest_life < coarse_step || is_growing || s->layout->made->trail_samples) return start;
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

/* The particle's rotation about x, then y, then z, within the instance's at its birth. */
static void find_axes(const site *at, term axes[3]) {
    stage *s = at->s;
    term degrees = read_turn(at, SLOT_ROTATION, 3);
    term basis_x = mote_convert_direction(at, mote_read_slots(s, SLOT_BASIS, 3), s->home, SPACE_SCENE);
    term basis_y = mote_convert_direction(at, mote_read_slots(s, SLOT_BASIS + 3, 3), s->home, SPACE_SCENE);
    COMPUTE(at,
            "let sines = sin(radians(degrees)); let cosines = cos(radians(degrees));"
            "let basis_z = cross(basis_x, basis_y);"
            "let turned_x = basis_x * cosines.z + basis_y * sines.z;"
            "let turned_y = basis_y * cosines.z - basis_x * sines.z;"
            "let turned_z = basis_z * cosines.y + turned_x * sines.y;"
            "own_x = turned_x * cosines.y - basis_z * sines.y;"
            "own_y = turned_y * cosines.x + turned_z * sines.x;"
            "own_z = turned_z * cosines.x - turned_y * sines.x;",
            GIVEN(degrees), GIVEN(basis_x), GIVEN(basis_y), {"own_x", .result = &axes[0]},
            {"own_y", .result = &axes[1]}, {"own_z", .result = &axes[2]});
}

static void run_looks(const site *at, const module_list *update, appearance *made) {
    made->size = compute(at, "size");
    made->color = compute(at, "color");
    made->opacity = compute(at, "opacity");
    made->added_angle = number_term(ZERO);
    made->frame = compute(at, "frame");
    EACH_USE(use, update) {
        if (use->type->phase != PHASE_LOOK) continue;
        RUN_USE(at, use, {"shown_size", .result = &made->size}, {"shown_color", .result = &made->color},
                {"shown_opacity", .result = &made->opacity}, {"shown_angle", .result = &made->added_angle},
                {"shown_frame", .result = &made->frame});
    }
}

static void read_stretches(stage *s, const drawing_list *draws, node *stretches) {
    mote_enter_space(s, SPACE_LOCAL);
    for (int i = 0; i < draws->count; i++) {
        const site draw = {s, draws->items[i].object, (uint32_t)i};
        node stretch = mote_read_field(&draw, mote_field_named(mote_draw_fields, "stretch")).c[0];
        draw_type type = draws->items[i].made->type;
        stretches[i] = type == DRAW_SPRITE || type == DRAW_LINE ? stretch : ZERO;
    }
}

static void find_heading(const site *at, bool is_needed, appearance *made) {
    stage *s = at->s;
    term drift = is_needed ? mote_read_slots(s, SLOT_DRIFT, 3) : number_term(ZERO);
    made->heading = made->course =
        COMPUTE(at, "velocity + drift", {"drift", mote_convert_vector(at, drift, s->home, SPACE_SCENE)});
    if (!s->layout->slots[SLOT_HEADING].changes) return;
    term last = mote_convert_vector(at, mote_read_slots(s, SLOT_HEADING, 3), s->home, SPACE_SCENE);
    made->course = COMPUTE(at, "either(heading, last)", {"heading", made->heading}, GIVEN(last));
}

void mote_build_appearance(stage *s, const emitter_plan *plan, appearance *made) {
    const site at = {s};
    if (s->layout->made->trail_samples) s->age = mote_lived_age(s);
    run_looks(&at, &plan->update, made);
    read_stretches(s, &plan->draws, made->stretches);
    mote_enter_space(s, SPACE_SCENE);
    made->size = mote_limit(s->g, COMPUTE(&at, "shown * unit", {"shown", made->size}), 0, LARGEST_SIZE);
    find_heading(&at, plan->draws.need_heading, made);
    made->to_eye = compute(&at, "camera_parallel ? -camera_forward : camera_position - position");
    term added = mote_drop_periods(s, made->added_angle, 360);
    made->angle = COMBINE(s->g, OP_ADD, read_turn(&at, SLOT_ANGLE, 1), added);
    if (plan->draws.need_rotation) find_axes(&at, made->axes);
}
