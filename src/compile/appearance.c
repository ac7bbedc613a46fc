#include "compile/appearance.h"

#include "compile/turns.h"
#include "language/particle.h"
#include "language/periods.h"
#include "language/slots.h"
#include "language/spaces.h"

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
    mote_enter_space(s, SPACE_SCENE);
    made->size = mote_limit(s->g, COMPUTE(&at, "shown * unit", {"shown", made->size}), 0, LARGEST_SIZE);
    find_heading(&at, plan->draws.need_heading, made);
    made->to_eye = compute(&at, "camera_parallel ? -camera_forward : camera_position - position");
    term added = mote_drop_periods(s, made->added_angle, 360);
    made->angle = COMBINE(s->g, OP_ADD, mote_read_turn(&at, SLOT_ANGLE, 1), added);
}
