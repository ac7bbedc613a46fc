#include "compile/forces.h"

#include "language/slots.h"
#include "language/spaces.h"

/* The exact solution of dv/dt = acceleration - damping * v, as the weights that `integrate` uses. Its closed form loses
 * every digit when x is small, so there it is a series. */
static const char integrator_weights[] =
    "let x = damping * dt;"
    "let series = 1 / 2 + x * (-1 / 6 + x * (1 / 24 + x * (-1 / 120 + x * (1 / 720 - x / 5040))));"
    "let first = x < 0.25 ? 1 - x * series : (1 - exp(-x)) / x;"
    "let second = x < 0.25 ? series : (1 - first) / x;"
    "[x < 0.25 ? 1 - x * first : exp(-x), dt * first, dt * dt * second]";

/* These are in the space that the particles are kept in. */
typedef struct {
    term acceleration, nominal, damping;
} force_totals;

/* Returns whether there is any damping. */
static bool integrate(stage *s, const force_totals *totals) {
    graph *g = s->g;
    term weights = COMPUTE(&(site){s}, integrator_weights, {"damping", totals->damping});
    term position = mote_read_slots(s, SLOT_POSITION, 3), velocity = mote_read_slots(s, SLOT_VELOCITY, 3);
    node kept = weights.c[0], first = weights.c[1], second = weights.c[2];
    EACH_AXIS(axis) {
        node v = velocity.c[axis], a = totals->acceleration.c[axis];
        position.c[axis] = APPLY(g, OP_DOT, v, a, position.c[axis], first, second, ONE);
        velocity.c[axis] =
            kept == ONE ? APPLY(g, OP_ADD, v, APPLY(g, OP_MUL, a, first)) : APPLY(g, OP_DECAY, v, kept, a, first);
    }
    mote_write_slots(s, SLOT_POSITION, 3, position);
    mote_write_slots(s, SLOT_VELOCITY, 3, velocity);
    return kept != ONE;
}

/* Adds the forces that act in one space. Each leaves its run in `runs`, at its index in the list. */
static void add_forces(const site *middle, const module_list *update, space in, module_run *runs,
                       force_totals *totals) {
    stage *s = middle->s;
    force_sums sums = {ZERO_VECTOR, ZERO_VECTOR, totals->damping};
    EACH_USE(use, update) {
        if (use->type->phase != PHASE_FORCE || use->space != in) continue;
        module_run *run = &runs[use - update->uses];
        run->at = *middle;
        mote_run_use(run, use, BINDINGS({"at_birth", truth_term(false)}, FORCE_RESULTS(sums)));
    }
    totals->damping = sums.all_damping;
    COMPUTE(middle, "total += unscaled; total += scaled * (birth_scale * ratio); nominal += scaled * ratio + unscaled;",
            {"total", .result = &totals->acceleration}, {"nominal", .result = &totals->nominal},
            {"birth_scale", number_term(mote_birth_scale(s))},
            {"ratio", number_term(mote_space_ratio(middle, s->home, in))},
            {"scaled", mote_convert_vector(middle, sums.acceleration, in, s->home)},
            {"unscaled", mote_convert_vector(middle, sums.unscaled_acceleration, in, s->home)});
}

static force_totals sum_forces(stage *s, const module_list *update, module_run *runs) {
    const site middle = {s, .now = mote_middle_of_step(s)};
    force_totals totals = {ZERO_VECTOR, ZERO_VECTOR, number_term(ZERO)};
    compute(&middle, "position += velocity * (dt / 2);");
    add_forces(&middle, update, SPACE_LOCAL, runs, &totals);
    add_forces(&middle, update, SPACE_WORLD, runs, &totals);
    mote_enter_space(s, s->home);
    compute(&middle, "position = previous;");
    return totals;
}

static void finish_force(stage *s, const module_use *use, module_run *run) {
    /* The sums that it added to are gone, so it keeps only its fields and its own names. */
    binding_list *names = &run->names;
    for (binding *known = names->items; known < names->items + names->count; known++) {
        if (known->result && known->result != &known->value) known->name = "";
    }
    mote_enter_space(s, use->space);
    run->at.now = (moment){0};
    mote_run_code(&run->at, use->type->after, names);
}

force_outcome mote_apply_forces(stage *s, const module_list *update) {
    module_run *runs = mote_borrow(s->c, (size_t)update->count, sizeof *runs);
    if (!runs) return (force_outcome){ZERO_VECTOR};
    node life = mote_read_slot(s, SLOT_LIFE);
    force_totals totals = sum_forces(s, update, runs);
    force_outcome outcome = {totals.nominal, integrate(s, &totals)};
    EACH_USE(use, update) {
        if (use->type->after && !has_given_up(s->c)) finish_force(s, use, &runs[use - update->uses]);
    }
    mote_give_back(s->c, runs);
    mote_enter_space(s, s->home);
    if (life != mote_read_slot(s, SLOT_LIFE)) {
        /* A force has killed some of them part of the way through the step. */
        compute(&(site){s}, "position -= (position - previous) * clamp((age - life) / dt, 0, 1);");
    }
    return outcome;
}
