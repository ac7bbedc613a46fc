#include "compile/emitter.h"

#include "compile/birth.h"
#include "compile/emission.h"
#include "compile/heritage.h"
#include "compile/looks.h"
#include "compile/update.h"
#include "compile/variables.h"
#include "language/objects.h"

/* Works out how much of the budget, and of a prewarm's work, one particle takes. That is 1 for an ordinary particle.
 * One with very many columns, operations or children counts as several, so that a file within each separate limit
 * cannot take unbounded memory or time. */
static void weigh(emitter *made, int call_cost) {
    enum { COLUMNS_OF_ONE = 64, OPERATIONS_OF_ONE = 64, FREE_LISTENERS = 4 };
    int points = made->trail_samples;
    made->weight = 1 + points + (made->column_count - 3 * points) / COLUMNS_OF_ONE +
                   MAX(made->alive_listeners - FREE_LISTENERS, 0) * 8;
    made->cost_of_step = made->update.page_count + call_cost;
    made->cost = made->weight +
                 (made->init.page_count + made->exact_update.page_count + made->alive_listeners * 16 + call_cost) /
                     OPERATIONS_OF_ONE;
}

static bool reads_camera(const emitter *made) {
    return made->follows_camera || mote_program_reads(&made->init, FROM_WORLD, WORLD_CAMERA_POSITION, WORLD_INPUTS) ||
           mote_program_reads(&made->exact_update, FROM_WORLD, WORLD_CAMERA_POSITION, WORLD_INPUTS);
}

static bool is_endless(setting of) {
    return !of.varying && of.constant == INFINITY;
}

static void warn_of_endless_growth(compilation *c, const emitter_outline *outline) {
    const emitter *made = outline->made;
    const emission *emit = &made->emit;
    bool flows_on = emit->flows && emit->flows_until == INFINITY && is_endless(emit->duration);
    bool emits_for_ever = flows_on || (emit->loop && (emit->flows || emit->burst_count));
    if (!emits_for_ever || made->shortest_life < INFINITY || made->can_kill || !is_endless(emit->capacity)) return;
    warn(c, mote_node_member(outline->object, "emit"),
         "\"%.60s\" emits for ever and its particles never die, so it will fill the world's budget; give it a \"life\"",
         made->name);
}

static void read_plan(compilation *c, emitter_layout *layout, emitter_plan *plan) {
    mote_declare_variables(c, layout);
    mote_compile_emission(c, layout);
    mote_read_uses(c, layout, FAMILY_INIT, &plan->init);
    mote_read_uses(c, layout, FAMILY_UPDATE, &plan->update);
    mote_read_drawings(c, layout, &plan->draws);
}

/* What a birth must store depends on what the later stages use, and they in turn fold what is not stored. So they are
 * built twice: first as a survey, and then for their programs. */
static void build_stages(compilation *c, emitter_layout *layout, const emitter_plan *plan) {
    emitter *made = layout->made;
    mote_start_slots(layout, SLOT_VARIABLES + made->variable_slots + plan->update.count, c->effect->writable);
    layout->surveying = true;
    mote_compile_update(c, layout, plan);
    mote_compile_looks(c, layout, plan);
    layout->surveying = false;
    mote_compile_birth(c, layout, plan);
    if (has_given_up(c) || c->problems.errors) return;
    mote_record_heritage(c, layout, plan);
    weigh(made, mote_compile_update(c, layout, plan));
    mote_compile_looks(c, layout, plan);
}

/* A disabled emitter has been checked like any other. It keeps its name and its index, which its children and the host
 * may use. */
static void disable(emitter *made) {
    made->emit = (emission){0};
    made->drawing_count = 0;
}

void mote_compile_emitter(compilation *c, emitter_outline *outline) {
    if (outline->object->type != MOTE_NODE_OBJECT) return;
    const mote_effect_info info_before = c->effect->info;
    emitter_layout *layout = mote_borrow(c, 1, sizeof *layout);
    emitter_plan *plan = mote_borrow(c, 1, sizeof *plan);
    if (layout && plan) {
        layout->outline = outline;
        layout->made = outline->made;
        read_plan(c, layout, plan);
    }
    if (layout && plan && !has_given_up(c)) build_stages(c, layout, plan);
    if (layout && !has_given_up(c) && !c->problems.errors) {
        mote_map_parent_variables(c, layout);
        warn_of_endless_growth(c, outline);
        c->effect->info.reads_camera = c->effect->info.reads_camera || reads_camera(outline->made);
        c->effect->columns = MAX(c->effect->columns, outline->made->column_count);
    }
    if (!outline->made->is_enabled) {
        disable(outline->made);
        c->effect->info = info_before;
    }
    mote_give_back(c, layout);
    mote_give_back(c, plan);
}
