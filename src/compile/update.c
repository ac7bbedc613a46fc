/* A step: forces and their integration, then other motion, collisions and bounds. */
#include "compile/compile.h"

/* The exact solution of dv/dt = acceleration - all_damping * v, as the weights that `integrate` uses. Its closed form
 * loses every digit when x is small, so there it is a series. */
static const char integrator_weights[] =
    "x = all_damping * dt;"
    "series = 1 / 2 + x * (-1 / 6 + x * (1 / 24 + x * (-1 / 120 + x * (1 / 720 - x / 5040))));"
    "first = x < 0.25 ? 1 - x * series : (1 - exp(-x)) / x;"
    "second = x < 0.25 ? series : (1 - first) / x;"
    "[x < 0.25 ? 1 - x * first : exp(-x), dt * first, dt * dt * second]";

/* Returns whether there is any damping. */
static bool integrate(builder *b) {
    graph *g = &b->graph;
    term weights = mote_code(b, integrator_weights), acceleration = mote_code(b, "acceleration");
    term position = mote_read_slots(b, SLOT_POSITION, 3), velocity = mote_read_slots(b, SLOT_VELOCITY, 3);
    node kept = weights.c[0], first = weights.c[1], second = weights.c[2];
    EACH_AXIS(axis) {
        node v = velocity.c[axis], a = acceleration.c[axis];
        position.c[axis] = APPLY(g, OP_DOT, v, a, position.c[axis], first, second, ONE);
        velocity.c[axis] =
            kept == ONE ? APPLY(g, OP_ADD, v, APPLY(g, OP_MUL, a, first)) : APPLY(g, OP_DECAY, v, kept, a, first);
    }
    mote_write_slots(b, SLOT_POSITION, 3, position);
    mote_write_slots(b, SLOT_VELOCITY, 3, velocity);
    return kept != ONE;
}

static int run_phase(builder *b, const emitter_plan *plan, module_phase phase) {
    int count = 0;
    for (int i = 0; i < plan->update.count; i++) {
        if (plan->update.uses[i].type->phase != phase) continue;
        mote_run_use(b, &plan->update, i);
        count++;
    }
    mote_enter_space(b, b->home);
    return count;
}

/* The locals of the forces that have more to do after the integration, one force after another. */
typedef struct {
    ARRAY(local) locals;
    int first[MAX_LIST], count[MAX_LIST];
} force_locals;

static void run_force(builder *b, const emitter_plan *plan, int index, force_locals *kept) {
    int outer = b->local_count;
    mote_start_use(b, &plan->update, index);
    kept->first[index] = (int)kept->locals.count;
    for (int i = outer; i < b->local_count && plan->update.uses[index].type->after; i++)
        graph_push(&b->graph, &kept->locals, b->locals[i]);
    kept->count[index] = (int)kept->locals.count - kept->first[index];
    b->local_count = outer;
}

/* Leaves `acceleration` and `all_damping` summed, at home, and `nominal`: the acceleration at a birth scale of 1. */
static void sum_forces(builder *b, const emitter_plan *plan, force_locals *kept) {
    const moment end = b->now;
    b->now = mote_middle_of_step(b);
    mote_code(b, "position += velocity * (dt / 2); all_damping = 0; total = [0, 0, 0]; nominal = total;");
    mote_define(b, "birth_scale", number_term(mote_birth_scale(b)));
    for (space in = SPACE_LOCAL; in <= SPACE_WORLD; in++) {
        mote_code(b, "acceleration = [0, 0, 0]; unscaled_acceleration = acceleration;");
        for (int i = 0; i < plan->update.count; i++) {
            const module_use *use = &plan->update.uses[i];
            if (use->type->phase == PHASE_FORCE && use->space == in) run_force(b, plan, i, kept);
        }
        mote_define(b, "ratio", number_term(mote_space_ratio(b, b->home, in)));
        mote_define(b, "scaled", mote_convert_vector(b, mote_code(b, "acceleration"), in, b->home));
        mote_define(b, "unscaled", mote_convert_vector(b, mote_code(b, "unscaled_acceleration"), in, b->home));
        mote_code(b,
                  "total += unscaled; total += scaled * (birth_scale * ratio); nominal += scaled * ratio + unscaled;");
    }
    mote_enter_space(b, b->home);
    mote_code(b, "acceleration = total; position = previous;");
    b->now = end;
}

static void finish_forces(builder *b, const emitter_plan *plan, const force_locals *kept) {
    for (int i = 0, outer = b->local_count; i < plan->update.count && !builder_gave_up(b); i++) {
        const module_use *use = &plan->update.uses[i];
        if (!use->type->after || outer + kept->count[i] > MAX_LOCALS) continue;
        mote_enter_space(b, use->space);
        for (int k = 0; k < kept->count[i]; k++) b->locals[b->local_count++] = kept->locals.items[kept->first[i] + k];
        mote_code(b, use->type->after);
        b->local_count = outer;
    }
    mote_enter_space(b, b->home);
}

/* Returns whether there is any damping. */
static bool apply_forces(builder *b, const emitter_plan *plan) {
    force_locals kept = {0};
    node life = mote_read_slots(b, SLOT_LIFE, 1).c[0];
    sum_forces(b, plan, &kept);
    bool is_damped = integrate(b);
    finish_forces(b, plan, &kept);
    mote_free(&b->graph.arena->allocator, kept.locals.items);
    if (life != mote_read_slots(b, SLOT_LIFE, 1).c[0]) {
        /* A force has killed some of them part of the way through the step. */
        mote_code(b, "position -= (position - previous) * clamp((age - life) / dt, 0, 1);");
    }
    return is_damped;
}

static void run_motion(builder *b, const emitter_plan *plan, int index) {
    const moment end = b->now;
    if (plan->update.uses[index].type->is_rate) b->now = mote_middle_of_step(b);
    mote_run_use(b, &plan->update, index);
    b->now = end;
}

/* Returns how many modules there were. */
static int move(builder *b, const emitter_plan *plan) {
    int count = 0;
    mote_code(b, "integrated = position; life_before = life; mark = 0;");
    for (int i = 0; i < plan->update.count; i++) {
        const module_type *type = plan->update.uses[i].type;
        if (type->phase != PHASE_MOVE) continue;
        bool is_marked = type->is_not_travel && plan->draws_heading;
        for (int side = 0; side < 2; side++) {
            if (side) run_motion(b, plan, i);
            if (!is_marked) continue;
            mote_enter_space(b, b->home);
            mote_code(b, side ? "integrated += position - mark;" : "mark = position;");
        }
        count++;
    }
    mote_enter_space(b, b->home);
    if (count && plan->draws_heading)
        mote_write_slots(b, SLOT_DRIFT, 3, mote_code(b, "finite((position - integrated) / dt)"));
    /* A life that was cut short ends now, and not in the past. */
    if (mote_read_slots(b, SLOT_LIFE, 1).c[0] != mote_code(b, "life_before").c[0])
        mote_code(b, "life = max(life, min(age, life_before));");
    return count;
}

static const collision_settings *keep_colliders(builder *b) {
    collision_settings *made = mote_graph_take(&b->graph, 1, sizeof *made);
    collider *colliders = mote_graph_take(&b->graph, (size_t)b->collider_count, sizeof *colliders);
    if (!made || !colliders) return NULL;
    *made = (collision_settings){colliders, b->collider_count};
    for (int i = 0; i < made->count; i++) {
        colliders[i] = b->colliders[i];
        made->kills = made->kills || colliders[i].kills;
        made->moves = made->moves || colliders[i].moves;
    }
    for (int i = 0; i < ATTRIBUTE_SLOTS; i++) made->brakes = made->brakes || b->slots[i].is_braked;
    return made;
}

static int collide(builder *b, const emitter_plan *plan) {
    static const char *const leading[] = {"previous", "start_velocity", "position", "velocity", "[dt, age, life]"};
    for (int i = 0; i < COUNT_OF(leading); i++) mote_add_collider_arguments(b, mote_code(b, leading[i]), 3);
    mote_add_collider_arguments(b, mote_code(b, "radius * unit"), 1);
    mote_add_collider_arguments(b, number_term(mote_input(b, FROM_INSTANCE, INSTANCE_DT)), 1);
    int count = run_phase(b, plan, PHASE_COLLIDE);
    const collision_settings *settings = b->collider_count ? keep_colliders(b) : NULL;
    if (!settings || builder_gave_up(b)) return count;

    node results[COLLIDE_RESULTS];
    call made = {CALL_COLLIDE, (int)b->collider_arguments.count, COLLIDE_RESULTS, .settings = settings};
    mote_graph_call(&b->graph, made, b->collider_arguments.items, results);
    for (int i = 0; i < COLLIDED_LIFE; i++) mote_write_slots(b, SLOT_POSITION + i, 1, number_term(results[i]));
    if (settings->kills) mote_write_slots(b, SLOT_LIFE, 1, number_term(results[COLLIDED_LIFE]));
    if (settings->brakes) b->braking = results[COLLIDED_BRAKING];
    return count;
}

/* A particle that has stopped is still drawn along the way that it last went. */
static void keep_heading(builder *b, term drift) {
    mote_define(b, "start_drift", drift);
    mote_define(b, "last_heading", mote_read_slots(b, SLOT_HEADING, 3));
    mote_write_slots(b, SLOT_HEADING, 3, mote_code(b, "either(start_velocity + start_drift, last_heading)"));
}

static int keep_in_bounds(builder *b, const emitter_plan *plan) {
    mote_code(b, "unwrapped = position; wrapped = 0;");
    int count = run_phase(b, plan, PHASE_BOUNDS);
    if (count && b->outline->made->trail_samples) {
        mote_define(b, "began", mote_read_slots(b, SLOT_TRAIL_START, 1));
        mote_write_slots(b, SLOT_TRAIL_START, 1, mote_code(b, "wrapped ? age : began"));
    }
    if (count && plan->draws_ribbon) {
        mote_define(b, "so_far", mote_read_slots(b, SLOT_WRAPS, 1));
        mote_write_slots(b, SLOT_WRAPS, 1, mote_code(b, "so_far + wrapped"));
    }
    return count;
}

static void output_alive_rates(builder *b) {
    mote_add_root(b, b->dt, ROOT_OUTPUT);
    mote_add_outputs(
        b, mote_convert_vector(b, mote_code(b, "finite((unwrapped - previous) / dt)"), b->home, SPACE_SCENE).c, 3);
    mote_enter_space(b, SPACE_LOCAL);
    b->parent_is_self = true;
    /* The rate is that of the middle of the step, which gives the right total for one that rises steadily. */
    const moment end = b->now;
    b->now = mote_middle_of_step(b);
    for (size_t i = 0; i < b->outline->alive_events.count; i++) {
        b->object = b->outline->alive_events.items[i];
        b->salt = (uint32_t)i;
        mote_add_root(b, mote_read_field(b, b->object, mote_field_named(mote_event_fields, "rate")).c[0], ROOT_OUTPUT);
    }
    b->now = end;
}

/* Free flight needs one acceleration for all particles, which can change only when the host changes something. */
static void try_free_flight(builder *b, term acceleration) {
    emitter *made = b->outline->made;
    EACH_AXIS(axis) {
        if (graph_at(&b->graph, acceleration.c[axis])->varies) return;
    }
    mote_add_outputs(b, acceleration.c, 3);
    made->acceleration = mote_link(b);
    made->can_fly = !b->surveying;
    for (int i = 0; i < made->acceleration.input_count; i++) {
        int source = made->acceleration.inputs[i] % SOURCES, index = made->acceleration.inputs[i] / SOURCES;
        if (source == FROM_EMITTER || (source == FROM_INSTANCE && index > INSTANCE_SCALE)) made->can_fly = false;
    }
}

static program build_step(builder *b, const emitter_plan *plan, bool is_exact) {
    const emitter *made = b->outline->made;
    mote_stage_start(b, STAGE_UPDATE, STEPPED);
    b->in_update_list = true;
    if (is_exact) {
        b->dt = mote_graph_assume(&b->graph, mote_code(b, "max(min(age, dt) - max(age - life, 0), 0)").c[0], 0, 1);
        b->age = mote_lived_age(b);
    }
    b->previous = mote_read_slots(b, SLOT_POSITION, 3);
    node life = mote_read_slots(b, SLOT_LIFE, 1).c[0];
    mote_code(b, "at_birth = 0; start_velocity = velocity;");
    term drift = mote_read_slots(b, SLOT_DRIFT, 3);
    bool is_damped = apply_forces(b, plan);
    int others = move(b, plan);
    bool can_stop = is_damped || others;
    others += collide(b, plan);
    if (plan->draws_heading && (can_stop || b->can_rest)) keep_heading(b, drift);
    others += keep_in_bounds(b, plan);
    if (!is_exact && !is_damped && !others && !made->trail_samples && !made->alive_listeners &&
        life == mote_read_slots(b, SLOT_LIFE, 1).c[0]) {
        try_free_flight(b, mote_code(b, "nominal"));
    }
    b->outline->made->can_kill = life != mote_read_slots(b, SLOT_LIFE, 1).c[0];
    if (is_exact && made->alive_listeners) output_alive_rates(b);
    mote_store_changes(b);
    return mote_link(b);
}

static program build_landing(builder *b) {
    mote_stage_start(b, STAGE_UPDATE, IN_FREE_FLIGHT);
    for (int i = 0; i < SLOT_LIFE; i++) mote_add_root(b, mote_read_slots(b, i, 1).c[0], COLUMN_POSITION + i);
    return mote_link(b);
}

static program build_write(builder *b) {
    mote_stage_start(b, STAGE_UPDATE, STEPPED);
    mote_enter_space(b, SPACE_SCENE);
    mote_code(b, "life_before = life;");
    for (int i = 0; i < ATTRIBUTES; i++) {
        const attribute *of = &mote_attributes[i];
        for (int index = of->slot; index < of->slot + of->components; index++) {
            if (index > SLOT_LIFE && !(b->effect->writable >> i & 1)) continue;
            node given = mote_input(b, FROM_PARENT, index), is_given = APPLY(&b->graph, OP_EQUAL, given, given);
            mote_write_slots(
                b, index, 1,
                number_term(APPLY(&b->graph, OP_SELECT, is_given, given, mote_read_slots(b, index, 1).c[0])));
        }
    }
    mote_code(b, "life = max(life, min(age, life_before));");
    mote_store_changes(b);
    return mote_link(b);
}

void mote_compile_update(builder *b, const emitter_plan *plan) {
    emitter *made = b->outline->made;
    made->write = build_write(b);
    made->exact_update = build_step(b, plan, true);
    if (b->surveying) return;
    made->update = build_step(b, plan, false);
    if (made->can_fly) made->land = build_landing(b);
}
