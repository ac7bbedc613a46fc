#include "compile/birth.h"

#include "base/inline.h"
#include "compile/forces.h"
#include "compile/turns.h"
#include "compile/variables.h"
#include "language/particle.h"
#include "language/slots.h"
#include "language/spaces.h"
#include "language/storage.h"

static void run_initializers(const site *at, const module_list *init) {
    stage *s = at->s;
    term share_inherited = truth_term(s->layout->made->is_local);
    EACH_USE(use, init) RUN_USE(at, use, RESULT(share_inherited));
    if (!slot_is_written(s, SLOT_SIZE) && slot_is_written(s, SLOT_RADIUS))
        mote_write_checked(s, SLOT_SIZE, 3, compute(at, "2 * radius"));
}

/* Carries the position and velocity from the instance's frame, about the anchor, to where the emitter keeps them. */
static void place(const site *at) {
    stage *s = at->s;
    mote_enter_space(s, SPACE_LOCAL);
    space home = s->layout->made->is_local ? SPACE_LOCAL : SPACE_SCENE;
    term anchor = mote_convert_point(at, mote_input_vector(s, FROM_INSTANCE, BIRTH_ANCHOR), SPACE_SCENE, home);
    term offset = mote_convert_vector(at, mote_read_slots(s, SLOT_POSITION, 3), SPACE_LOCAL, home);
    mote_write_slots(s, SLOT_POSITION, 3, COMBINE(s->g, OP_ADD, anchor, offset));
    term velocity = mote_convert_vector(at, mote_read_slots(s, SLOT_VELOCITY, 3), SPACE_LOCAL, home);
    mote_write_slots(s, SLOT_VELOCITY, 3, velocity);
    s->space = s->home = home;
    s->is_placed = true;
}

static void remember_basis(const site *at) {
    const term axes[] = {vector_term(ONE, ZERO, ZERO), vector_term(ZERO, ONE, ZERO)};
    for (int k = 0; k < COUNT_OF(axes); k++)
        mote_write_slots(at->s, SLOT_BASIS + 3 * k, 3, mote_convert_direction(at, axes[k], SPACE_LOCAL, at->s->home));
}

/* Some behaviours remember something of the birth. They see it as their steps will, once it has been placed. */
static void run_behaviours(const site *at, const module_list *update) {
    force_sums unused = {number_term(ZERO), number_term(ZERO), number_term(ZERO)};
    EACH_USE(use, update) {
        if (use->type->runs_at_birth) RUN_USE(at, use, {"at_birth", truth_term(true)}, FORCE_RESULTS(unused));
    }
    mote_enter_space(at->s, at->s->home);
}

/* The simulation itself reads these slots, so no survey finds their uses. */
static void keep_for_simulation(stage *s, const emitter_plan *plan) {
    const emitter *made = s->layout->made;
    slot *slots = s->layout->slots;
    if (made->emit.trigger_count) {
        mote_write_slots(s, SLOT_KEY, 1, number_term(mote_particle_key(s)));
        slots[SLOT_KEY].is_read = slots[SLOT_KEY].is_read || made->listened;
    }
    mote_write_slots(s, SLOT_STRIP, 1, number_term(mote_input(s, FROM_INSTANCE, BIRTH_STRIP)));
    slots[SLOT_STRIP].is_read = plan->draws.have_ribbon || made->follows_parent;
    if (made->follows_parent)
        mote_write_slots(s, SLOT_FOLLOW + FOLLOW_PLACE, 3, mote_input_vector(s, FROM_INSTANCE, BIRTH_ANCHOR));
    for (int i = SLOT_FOLLOW; i < SLOT_FOLLOW + FOLLOW_COLUMNS; i++)
        slots[i].is_read = slots[i].changes = made->follows_parent;
    slots[SLOT_TRAIL_START].is_read = slots[SLOT_TRAIL_START].changes = made->trail_samples > 0;
    if (plan->draws.have_blade_trail) {
        mote_keep_blade_side(s, &plan->update);
        EACH_AXIS(axis) slots[SLOT_SIDE + axis].is_read = slots[SLOT_SIDE + axis].changes = true;
    }
    slots[SLOT_CONTACT].changes = slots[SLOT_CONTACT].is_read;
}

/* Adds columns that begin as the components of `value`, over and over. Returns the first. */
static int add_columns(stage *s, term value, int count) {
    int first = s->layout->made->column_count;
    for (int i = 0; i < count; i++) mote_add_root(s, value.c[i % 3], s->layout->made->column_count++);
    return count ? first : NO_COLUMN;
}

static void name_columns(stage *s) {
    emitter *made = s->layout->made;
    const slot *slots = s->layout->slots;
    made->key_column = slots[SLOT_KEY].column;
    made->strip_column = slots[SLOT_STRIP].column;
    made->follow_column = slots[SLOT_FOLLOW].column;
    made->wraps_column = slots[SLOT_WRAPS].column;
    made->trail_start_column = slots[SLOT_TRAIL_START].column;
    made->id_column = made->column_count++; /* late, since drawing seldom reads it */
    made->contacts_column = add_columns(s, number_term(ZERO), (made->listened & MOTE_EVENT_COLLISION) != 0);
    made->alive_column = add_columns(s, number_term(ZERO), ALIVE_COLUMNS * made->alive_listeners);
    made->trail_column = add_columns(s, mote_read_slots(s, SLOT_POSITION, 3), 3 * made->trail_samples);
    made->side_column = slots[SLOT_SIDE].column;
    if (made->side_column != NO_COLUMN) add_columns(s, mote_read_slots(s, SLOT_SIDE, 3), 3 * made->trail_samples);
}

static void note_life(stage *s) {
    value_range life = graph_range(s->g, mote_read_slot(s, SLOT_LIFE));
    s->layout->made->shortest_life = MAX(life.low, 0);
    s->layout->made->longest_life = life.high;
    if (life.low == INFINITY && s->layout->first_use_of_progress && !s->c->problems.errors) {
        warn(s->c, s->layout->first_use_of_progress,
             "progress stays 0, since these particles never die; give them a \"life\", or go by \"age\"");
    }
}

static bool is_timeless(const emitter *e) {
    static const struct {
        input_source source;
        int first, end;
    } changing[] = {{FROM_INSTANCE, INSTANCE_CLOCK, INSTANCE_INPUTS},
                    {FROM_WORLD, WORLD_CAMERA_POSITION, WORLD_INPUTS},
                    {FROM_EMITTER, 0, INT32_MAX},
                    {FROM_SWEEP, 0, INT32_MAX},
                    {FROM_PARENT, 0, INT32_MAX}};
    for (int i = 0; i < COUNT_OF(changing); i++) {
        if (mote_program_reads(&e->init, changing[i].source, changing[i].first, changing[i].end)) return false;
    }
    return !e->init.call_count && !e->follows_camera;
}

void mote_compile_birth(compilation *c, emitter_layout *layout, const emitter_plan *plan) {
    stage s;
    mote_stage_start(&s, c, layout, STAGE_INIT, STEPPED);
    const site at = {&s};
    mote_set_variables(&s);
    run_initializers(&at, &plan->init);
    place(&at);
    if (plan->draws.need_rotation) remember_basis(&at);
    run_behaviours(&at, &plan->update);
    keep_for_simulation(&s, plan);
    mote_store_birth(&s);
    note_life(&s);
    name_columns(&s);
    layout->made->init = mote_link(&s);
    layout->made->reads_parameters_at_birth = mote_program_reads(&layout->made->init, FROM_PARAMETERS, 0, INT32_MAX);
    layout->made->is_timeless_at_birth = !PREFERS_SMALL_CODE && is_timeless(layout->made);
}
