/* One emitter: its variables, its lists of modules, and what it does at a birth. */
#include "base/hash.h"
#include "compile/compile.h"

/* A module's draws depend on its type, and on how many of that type come before it, and on nothing else. */
static void read_modules(builder *b, module_family family, module_list *list) {
    const mote_node *objects = mote_node_member(b->outline->object, mote_family_name(family));
    list->count = 0;
    if (!mote_expect_list(b, objects, MAX_LIST, mote_family_name(family))) return;
    EACH_MEMBER(object, objects) {
        const module_type *type = mote_check_module(b, object, family);
        if (!type) continue;
        uint32_t salt = hash_join(mote_word_hash(type->name, strlen(type->name)), family);
        for (int i = 0; i < list->count; i++) salt += list->uses[i].type == type;
        bool has_space = mote_node_member(object, "space") != NULL;
        space in = has_space ? (space)mote_read_choice(b, object, mote_family_fields(family), "space") : type->space;
        list->uses[list->count++] = (module_use){type, object, hash_mix(salt), in};
    }
}

void mote_start_use(builder *b, const module_list *list, int index) {
    const module_use *use = &list->uses[index];
    if (builder_gave_up(b)) return;
    mote_enter_space(b, use->space);
    b->object = use->object;
    b->salt = use->salt;
    b->memory_slot = SLOT_VARIABLES + b->outline->made->variable_slots + index;
    mote_run_module(b, use->type, FAMILY_INIT);
}

void mote_run_use(builder *b, const module_list *list, int index) {
    int locals = b->local_count;
    mote_start_use(b, list, index);
    b->local_count = locals;
}

static term variable_value(builder *b, const mote_node *member) {
    const field shapeless = {member->key, SIZE};
    b->object = member;
    term value = mote_value(b, member, &shapeless, mote_word_hash(member->key, strlen(member->key)));
    if (value.count == 2) refuse(b, member, "a variable is one number, or three");
    value.count = value.count == 1 ? 1 : 3;
    return value;
}

/* A variable is a number or a vector as its first value is, so that value is built once just to see. */
static void declare_variables(builder *b, const mote_node *object) {
    emitter_outline *outline = b->outline;
    if (!mote_expect(b, object, MOTE_NODE_OBJECT, "variables")) return;
    if (object->count > MAX_LIST) {
        refuse(b, object, "an emitter may have at most %d variables, and this has %d", MAX_LIST, object->count);
        return;
    }
    outline->variables = mote_allocate_zeroed(&b->options->allocator, (size_t)object->count, sizeof(variable));
    if (!outline->variables) b->graph.out_of_memory = true;
    EACH_MEMBER(member, outline->variables ? object : NULL) {
        if (!mote_declare(b, member, &outline->variable_names, outline->variable_count)) continue;
        outline->variables[outline->variable_count++] = (variable){member->key, .value = member};
    }
    if (!outline->variables) return;
    mote_slots_start(b);
    b->slot_count = MAX_SLOTS;
    mote_stage_start(b, STAGE_INIT, STEPPED);
    for (b->variables_in_scope = 0; b->variables_in_scope < outline->variable_count; b->variables_in_scope++) {
        variable *next = &outline->variables[b->variables_in_scope];
        next->components = variable_value(b, next->value).count;
        next->slot = SLOT_VARIABLES + outline->made->variable_slots;
        outline->made->variable_slots += next->components;
    }
}

static void run_initializers(builder *b, const emitter_plan *plan) {
    const emitter_outline *outline = b->outline;
    for (b->variables_in_scope = 0; b->variables_in_scope < outline->variable_count; b->variables_in_scope++) {
        const variable *next = &outline->variables[b->variables_in_scope];
        mote_write_slots(b, next->slot, next->components, variable_value(b, next->value));
    }
    mote_define(b, "share_inherited", number_term(outline->made->is_local ? ONE : ZERO));
    for (int i = 0; i < plan->init.count; i++) mote_run_use(b, &plan->init, i);
    if (b->slots[SLOT_SIZE].value == NO_NODE && b->slots[SLOT_RADIUS].value != NO_NODE) {
        mote_write_checked(b, SLOT_SIZE, 3, mote_code(b, "2 * radius"));
    }
}

/* Carries the position and velocity from the instance's frame, about the anchor, to where the emitter keeps them. */
static void place_birth(builder *b, const emitter_plan *plan) {
    mote_enter_space(b, SPACE_LOCAL);
    space home = b->outline->made->is_local ? SPACE_LOCAL : SPACE_SCENE;
    mote_define(b, "anchor",
                mote_convert_point(b, mote_input_vector(b, FROM_INSTANCE, BIRTH_ANCHOR), SPACE_SCENE, home));
    mote_define(b, "offset", mote_convert_vector(b, mote_read_slots(b, SLOT_POSITION, 3), SPACE_LOCAL, home));
    mote_write_slots(b, SLOT_POSITION, 3, mote_code(b, "anchor + offset"));
    mote_write_slots(b, SLOT_VELOCITY, 3,
                     mote_convert_vector(b, mote_read_slots(b, SLOT_VELOCITY, 3), SPACE_LOCAL, home));
    b->space = b->home = home;

    mote_define(b, "ratio", number_term(mote_space_ratio(b, SPACE_LOCAL, home)));
    for (int k = 0; k < 2 && plan->draws_rotation; k++) {
        mote_define(b, "axis", mote_convert_vector(b, mote_code(b, k ? "[0, 1, 0]" : "[1, 0, 0]"), SPACE_LOCAL, home));
        mote_write_slots(b, SLOT_BASIS + 3 * k, 3, mote_code(b, "axis / ratio"));
    }
}

/* Some behaviours remember something of the birth. They see it as their steps will, once it has been placed. */
static void run_behaviours_at_birth(builder *b, const emitter_plan *plan) {
    b->in_update_list = true;
    mote_code(b, "at_birth = 1; acceleration = 0; unscaled_acceleration = 0; all_damping = 0;");
    for (int i = 0; i < plan->update.count; i++) {
        if (plan->update.uses[i].type->runs_at_birth) mote_run_use(b, &plan->update, i);
    }
    mote_enter_space(b, b->home);
}

/* Adds columns that begin as the components of `value`, over and over. Returns the first. */
static int add_columns(builder *b, term value, int count) {
    int first = b->outline->made->column_count;
    for (int i = 0; i < count; i++) mote_add_root(b, value.c[i % 3], b->outline->made->column_count++);
    return count ? first : NO_COLUMN;
}

static void compile_birth(builder *b, const emitter_plan *plan) {
    emitter *made = b->outline->made;
    mote_stage_start(b, STAGE_INIT, STEPPED);
    run_initializers(b, plan);
    place_birth(b, plan);
    run_behaviours_at_birth(b, plan);
    if (made->emit.trigger_count) {
        mote_write_slots(b, SLOT_KEY, 1, number_term(mote_particle_key(b)));
        b->slots[SLOT_KEY].is_read = b->slots[SLOT_KEY].is_read || made->listened;
    }
    mote_write_slots(b, SLOT_STRIP, 1, number_term(mote_input(b, FROM_INSTANCE, BIRTH_STRIP)));
    b->slots[SLOT_STRIP].is_read = plan->draws_ribbon;
    b->slots[SLOT_TRAIL_START].is_read = b->slots[SLOT_TRAIL_START].changes = made->trail_samples > 0;
    mote_store_birth(b);

    const graph_node *life = graph_at(&b->graph, mote_read_slots(b, SLOT_LIFE, 1).c[0]);
    made->shortest_life = MAX(life->low, 0);
    made->longest_life = life->high;
    if (life->low == INFINITY && b->first_use_of_progress && !b->problems.errors) {
        warn(b, b->first_use_of_progress,
             "progress stays 0, since these particles never die; give them a \"life\", or go by \"age\"");
    }
    made->key_column = b->slots[SLOT_KEY].column;
    made->strip_column = b->slots[SLOT_STRIP].column;
    made->wraps_column = b->slots[SLOT_WRAPS].column;
    made->trail_start_column = b->slots[SLOT_TRAIL_START].column;
    made->contacts_column = add_columns(b, number_term(ZERO), (made->listened & MOTE_EVENT_COLLISION) != 0);
    made->alive_column = add_columns(b, number_term(ZERO), ALIVE_COLUMNS * made->alive_listeners);
    made->trail_column = add_columns(b, mote_read_slots(b, SLOT_POSITION, 3), 3 * made->trail_samples);
    made->init = mote_link(b);
    for (int i = 0; i < made->init.input_count; i++) {
        if (made->init.inputs[i] % SOURCES == FROM_PARAMETERS) made->reads_parameters_at_birth = true;
    }
}

static void map_parent_variables(builder *b) {
    const emitter *made = b->outline->made;
    for (int i = 0; i < made->emit.trigger_count && !b->problems.errors; i++) {
        trigger *from = (trigger *)&made->emit.triggers[i];
        const emitter_outline *parent = &b->outlines[from->parent];
        int *places = mote_graph_take(&b->graph, (size_t)made->parent_variables, sizeof *places);
        from->variables = places;
        for (const variable *v = b->parent_variables; places && v < b->parent_variables + b->parent_variable_count;
             v++) {
            const variable *own =
                &parent->variables[mote_names_find(&parent->variable_names, v->name, strlen(v->name))];
            for (int k = 0; k < v->components; k++) *places++ = STATE_VARIABLES + own->slot - SLOT_VARIABLES + k;
        }
    }
}

/* An ordinary particle counts as one. These only stop the limits of a file from multiplying. */
static void weigh(builder *b) {
    enum { COLUMNS_OF_ONE = 64, OPERATIONS_OF_ONE = 64, FREE_LISTENERS = 4 };
    emitter *made = b->outline->made;
    int points = made->trail_samples;
    made->weight = 1 + points + (made->column_count - 3 * points) / COLUMNS_OF_ONE +
                   MAX(made->alive_listeners - FREE_LISTENERS, 0) * 8;
    made->cost = made->weight + (made->init.page_count + made->exact_update.page_count + made->alive_listeners * 16 +
                                 b->heavy_operations) /
                                    OPERATIONS_OF_ONE;
    b->effect->columns = MAX(b->effect->columns, made->column_count);
}

static bool reads_camera(const emitter *made) {
    return made->follows_camera || mote_program_reads(&made->init, FROM_WORLD, WORLD_CAMERA_POSITION, WORLD_INPUTS) ||
           mote_program_reads(&made->exact_update, FROM_WORLD, WORLD_CAMERA_POSITION, WORLD_INPUTS);
}

static bool is_endless(setting of) {
    return !of.varying && of.constant == INFINITY;
}

static void warn_of_endless_growth(builder *b) {
    const emitter *made = b->outline->made;
    const emission *emit = &made->emit;
    bool flows_on = emit->flows && emit->flows_until == INFINITY && is_endless(emit->duration);
    bool emits_for_ever = flows_on || (emit->loop && (emit->flows || emit->burst_count));
    if (!emits_for_ever || made->shortest_life < INFINITY || made->can_kill || !is_endless(emit->capacity)) return;
    warn(b, mote_node_member(b->outline->object, "emit"),
         "\"%.60s\" emits for ever and its particles never die, so it will fill the world's budget; give it a \"life\"",
         made->name);
}

void mote_compile_emitter(builder *b, emitter_plan *plan) {
    const mote_node *object = b->outline->object;
    if (object->type != MOTE_NODE_OBJECT) return;
    b->parent_variable_count = b->variables_in_scope = 0;
    b->first_use_of_progress = NULL;
    b->can_rest = false;
    b->outline->made->is_local = mote_read_choice(b, object, mote_emitter_fields, "space");
    declare_variables(b, mote_node_member(object, "variables"));
    mote_compile_emission(b);
    read_modules(b, FAMILY_INIT, &plan->init);
    read_modules(b, FAMILY_UPDATE, &plan->update);
    mote_read_drawings(b, plan);

    /* What must be stored depends on what later stages use, and they in turn fold what is not stored. */
    mote_slots_start(b);
    b->slot_count += plan->update.count;
    for (int pass = 0; pass < 2 && !builder_gave_up(b) && (pass == 0 || !b->problems.errors); pass++) {
        b->surveying = pass == 0;
        mote_compile_update(b, plan);
        mote_compile_looks(b, plan);
        b->surveying = false;
        if (pass == 0) compile_birth(b, plan);
    }
    if (builder_gave_up(b)) return;
    map_parent_variables(b);
    if (!b->problems.errors) warn_of_endless_growth(b);
    b->effect->info.reads_camera = b->effect->info.reads_camera || reads_camera(b->outline->made);
    weigh(b);
}
