#include "compile/update.h"

#include "compile/forces.h"
#include "compile/turns.h"
#include "language/fields.h"
#include "language/objects.h"
#include "language/particle.h"
#include "language/slots.h"
#include "language/spaces.h"
#include "language/storage.h"
#include "modules/colliders.h"

static bool has_phase(const module_list *list, module_phase phase) {
    EACH_USE(use, list) {
        if (use->type->phase == phase) return true;
    }
    return false;
}

static term position_at_home(stage *s) {
    mote_enter_space(s, s->home);
    return mote_read_slots(s, SLOT_POSITION, 3);
}

/* If a formula sets `life` below the particle's age, it dies now, and not at a moment in the past. */
static void end_life_no_earlier_than_now(const site *at, term life_before) {
    COMPUTE(at, "life = max(life, min(age, life_before));", GIVEN(life_before));
}

static bool is_displaced(const stage *s, const emitter_plan *plan) {
    return has_phase(&plan->update, PHASE_MOVE) || s->layout->made->follows_parent;
}

/* One that dies within the step goes only its share of the parent's way. */
static void follow_parent(const site *at) {
    COMPUTE(at, "position += way * (dt < whole ? dt / whole : 1);",
            {"way", mote_read_slots(at->s, SLOT_FOLLOW + FOLLOW_WAY, 3)},
            {"whole", number_term(mote_input(at->s, FROM_INSTANCE, INSTANCE_DT))});
}

static void move(const site *at, const emitter_plan *plan) {
    stage *s = at->s;
    term integrated = position_at_home(s), life_before = mote_read_slots(s, SLOT_LIFE, 1);
    if (s->layout->made->follows_parent) follow_parent(at);
    EACH_USE(use, &plan->update) {
        if (use->type->phase != PHASE_MOVE) continue;
        bool is_left_out = use->type->is_not_travel && plan->draws.need_heading;
        term before = is_left_out ? position_at_home(s) : ZERO_VECTOR;
        site when = {s, .now = use->type->is_rate ? mote_middle_of_step(s) : at->now};
        RUN_USE(&when, use, {"at_birth", truth_term(false)});
        if (is_left_out)
            COMPUTE(at, "integrated += after - before;", RESULT(integrated), GIVEN(before),
                    {"after", position_at_home(s)});
    }
    mote_enter_space(s, s->home);
    if (plan->draws.need_heading && is_displaced(s, plan))
        mote_write_slots(s, SLOT_DRIFT, 3, COMPUTE(at, "finite((position - integrated) / dt)", GIVEN(integrated)));
    if (mote_read_slot(s, SLOT_LIFE) != life_before.c[0]) end_life_no_earlier_than_now(at, life_before);
}

static const collision_settings *keep_colliders(stage *s, const collider_list *all, int turns) {
    collision_settings *made = mote_keep(s->c, 1, sizeof *made);
    collider *colliders = mote_keep(s->c, (size_t)all->count, sizeof *colliders);
    if (!made || !colliders) return NULL;
    *made = (collision_settings){colliders, all->count, turns};
    for (int i = 0; i < made->count; i++) {
        colliders[i] = all->items[i];
        made->kills = made->kills || colliders[i].kills;
        made->moves = made->moves || colliders[i].moves;
    }
    return made;
}

static void gather_colliders(const site *at, const module_list *update, term start_velocity, collider_list *all) {
    stage *s = at->s;
    term motion[] = {s->previous, start_velocity, compute(at, "position"), compute(at, "velocity")};
    for (term *each = motion; each < motion + COUNT_OF(motion); each++) {
        EACH_AXIS(axis) {
            if (!graph_varies(s->g, each->c[axis])) each->c[axis] = mote_graph_spread(s->g, each->c[axis]);
        }
        add_collider_arguments(s->g, all, *each, 3);
    }
    term whole = number_term(mote_input(s, FROM_INSTANCE, INSTANCE_DT));
    add_collider_arguments(s->g, all, COMPUTE(at, "[dt, radius * unit, whole]", GIVEN(whole)), 3);
    add_collider_arguments(s->g, all, compute(at, "life"), 1);
    const graph_node age = *graph_at(s->g, s->age);
    for (int k = 0; k < COLLIDE_ARGUMENTS - COLLIDE_AGE; k++)
        add_collider_arguments(s->g, all, number_term(age.op == OP_ELAPSED ? age.in[k] : k ? ZERO : s->age), 1);
    EACH_USE(use, update) {
        if (use->type->phase == PHASE_COLLIDE) mote_run_use(&(module_run){*at, all}, use, NULL, 0);
    }
    mote_enter_space(s, s->home);
}

/* Returns the turns as contact has braked them. */
static braked_turns collide(const site *at, const module_list *update, term start_velocity) {
    stage *s = at->s;
    collider_list all = {.count = 0};
    gather_colliders(at, update, start_velocity, &all);
    braked_turns turns = mote_turns_to_brake(s);
    for (int k = 0; k < turns.count; k++) add_collider_arguments(s->g, &all, number_term(turns.values[k]), 1);
    const collision_settings *settings =
        all.count && !has_given_up(s->c) ? keep_colliders(s, &all, turns.count / TURN_PARTS) : NULL;
    node results[COLLIDED_TURNS + MAX_TURNS * TURN_PARTS];
    if (settings) {
        call made = {CALL_COLLIDE, (int)all.arguments.count, COLLIDED_TURNS + turns.count, .collision = settings};
        mote_graph_call(s->g, made, all.arguments.items, results);
        for (int i = 0; i < COLLIDED_LIFE; i++) mote_write_slots(s, SLOT_POSITION + i, 1, number_term(results[i]));
        if (settings->kills) mote_write_slots(s, SLOT_LIFE, 1, number_term(results[COLLIDED_LIFE]));
        memcpy(turns.values, results + COLLIDED_TURNS, (size_t)turns.count * sizeof *results);
    }
    mote_give_back(s->c, all.arguments.items);
    return turns;
}

/* Collision leaves the position and velocity of a particle that touched nothing exactly as they were, so any change
 * means a contact. A step of no length keeps the last answer. */
static void note_contact(const site *at, term free_position, term free_velocity) {
    term touched = COMPUTE(at,
                           "let changes = (position != free_position) + (velocity != free_velocity);"
                           "dt > 0 ? dot(changes, changes) > 0 : contact",
                           GIVEN(free_position), GIVEN(free_velocity));
    mote_write_slots(at->s, SLOT_CONTACT, 1, touched);
}

/* A particle that has stopped is still drawn along the way that it last went. */
static void keep_heading(const site *at, term start_velocity, term start_drift) {
    term heading = COMPUTE(at, "either(start_velocity + start_drift, last_heading)", GIVEN(start_velocity),
                           GIVEN(start_drift), {"last_heading", mote_read_slots(at->s, SLOT_HEADING, 3)});
    mote_write_slots(at->s, SLOT_HEADING, 3, heading);
}

/* When `bounds` moves a particle to the other side, its trail or ribbon starts again there. */
static void keep_in_bounds(const site *at, const emitter_plan *plan) {
    stage *s = at->s;
    if (!has_phase(&plan->update, PHASE_BOUNDS)) return;
    term wrapped = number_term(ZERO);
    EACH_USE(use, &plan->update) {
        if (use->type->phase == PHASE_BOUNDS) RUN_USE(at, use, RESULT(wrapped));
    }
    mote_enter_space(s, s->home);
    if (s->layout->made->trail_samples) {
        term began = mote_read_slots(s, SLOT_TRAIL_START, 1);
        mote_write_slots(s, SLOT_TRAIL_START, 1, COMPUTE(at, "wrapped ? age : began", GIVEN(wrapped), GIVEN(began)));
    }
    if (plan->draws.have_ribbon)
        mote_write_slots(s, SLOT_WRAPS, 1, COMBINE(s->g, OP_ADD, mote_read_slots(s, SLOT_WRAPS, 1), wrapped));
}

/* In the order of ALIVE_DT and its kin. `unwrapped` is where the step took the particle, before any bounds. */
static void output_alive_rates(const site *at, term unwrapped) {
    stage *s = at->s;
    mote_add_root(s, s->dt, ROOT_OUTPUT);
    term travel = COMPUTE(at, "finite((unwrapped - previous) / dt)", GIVEN(unwrapped));
    mote_add_outputs(s, mote_convert_vector(at, travel, s->home, SPACE_SCENE), 3);
    mote_enter_space(s, SPACE_LOCAL);
    /* The rate is that of the middle of the step, which gives the right total for one that rises steadily. */
    const moment middle = mote_middle_of_step(s);
    const emitter_outline *outline = s->layout->outline;
    for (size_t i = 0; i < outline->alive_events.count; i++) {
        const site event = {s, outline->alive_events.items[i], (uint32_t)i, middle, .parent_is_self = true};
        mote_add_outputs(s, mote_read_field(&event, mote_field_named(mote_event_fields, "rate")), 1);
    }
}

/* Free flight needs one acceleration for all particles, which can change only when the host changes something. */
static void try_free_flight(stage *s, term acceleration) {
    emitter *made = s->layout->made;
    EACH_AXIS(axis) {
        if (graph_varies(s->g, acceleration.c[axis])) return;
    }
    mote_add_outputs(s, acceleration, 3);
    made->acceleration = mote_link(s);
    made->can_fly = !mote_program_reads(&made->acceleration, FROM_EMITTER, 0, EMITTER_INPUTS) &&
                    !mote_program_reads(&made->acceleration, FROM_INSTANCE, INSTANCE_SCALE + 1, INSTANCE_INPUTS);
}

/* Forces, then other motion, then collisions, then bounds. An exact step covers only the part of it that each particle
 * lives through. */
static program build_step(stage *s, const emitter_plan *plan, bool is_exact) {
    const site at = {s};
    emitter *made = s->layout->made;
    if (is_exact) {
        s->dt = mote_graph_assume(s->g, compute(&at, "max(min(age, dt) - max(age - life, 0), 0)").c[0], 0, 1);
        s->age = mote_lived_age(s);
    }
    s->previous = mote_read_slots(s, SLOT_POSITION, 3);
    node life = mote_read_slot(s, SLOT_LIFE);
    term start_velocity = mote_read_slots(s, SLOT_VELOCITY, 3), start_drift = mote_read_slots(s, SLOT_DRIFT, 3);

    force_outcome forces = mote_apply_forces(s, &plan->update);
    move(&at, plan);
    term free_position = position_at_home(s), free_velocity = mote_read_slots(s, SLOT_VELOCITY, 3);
    braked_turns turns = collide(&at, &plan->update, start_velocity);
    if (s->layout->slots[SLOT_CONTACT].changes) note_contact(&at, free_position, free_velocity);
    bool can_stop = forces.is_damped || is_displaced(s, plan);
    if (plan->draws.need_heading && (can_stop || s->layout->can_rest)) keep_heading(&at, start_velocity, start_drift);
    term unwrapped = position_at_home(s);
    keep_in_bounds(&at, plan);
    if (plan->draws.have_blade_trail) mote_keep_blade_side(s, &plan->update);

    made->can_kill = life != mote_read_slot(s, SLOT_LIFE);
    bool is_obstructed = has_phase(&plan->update, PHASE_COLLIDE) || has_phase(&plan->update, PHASE_BOUNDS);
    if (!is_exact && !can_stop && !is_obstructed && !made->can_kill && !made->trail_samples && !made->alive_listeners)
        try_free_flight(s, forces.nominal);
    if (is_exact && made->alive_listeners) output_alive_rates(&at, unwrapped);
    mote_store_changes(s, &turns);
    if (!is_exact) made->unscaled_update = mote_link_unscaled(s);
    return mote_link(s);
}

static program build_landing(stage *s) {
    for (int i = 0; i < SLOT_LIFE; i++) mote_add_root(s, mote_read_slot(s, i), COLUMN_POSITION + i);
    return mote_link(s);
}

static program build_write(stage *s) {
    mote_enter_space(s, SPACE_SCENE);
    term life_before = mote_read_slots(s, SLOT_LIFE, 1);
    for (int i = 0; i < ATTRIBUTES; i++) {
        const attribute *of = &mote_attributes[i];
        for (int index = of->slot; index < of->slot + of->components; index++) {
            if (index > SLOT_LIFE && !(s->c->effect->writable >> i & 1)) continue;
            term given = number_term(mote_input(s, FROM_PARENT, index)), present = mote_read_slots(s, index, 1);
            term chosen = COMPUTE(&(site){s}, "given == given ? given : present", GIVEN(given), GIVEN(present));
            mote_write_slots(s, index, 1, chosen);
        }
    }
    end_life_no_earlier_than_now(&(site){s}, life_before);
    mote_store_changes(s, NULL);
    return mote_link(s);
}

int mote_compile_update(compilation *c, emitter_layout *layout, const emitter_plan *plan) {
    emitter *made = layout->made;
    stage s;
    mote_stage_start(&s, c, layout, STAGE_UPDATE, STEPPED);
    made->write = build_write(&s);
    mote_stage_start(&s, c, layout, STAGE_UPDATE, STEPPED);
    made->exact_update = build_step(&s, plan, true);
    int call_cost = s.call_cost;
    if (layout->surveying) return call_cost;
    mote_stage_start(&s, c, layout, STAGE_UPDATE, STEPPED);
    made->update = build_step(&s, plan, false);
    if (!made->can_fly) return call_cost;
    mote_stage_start(&s, c, layout, STAGE_UPDATE, IN_FREE_FLIGHT);
    made->land = build_landing(&s);
    return call_cost;
}
