/* What a name in a formula stands for. A file's formulas see its variables, then its parameters, then the built-in
 * names. A module's code sees its locals, and then the built-in names with a few more. */
#include "base/wide_math.h"
#include "effect/builder.h"

typedef enum {
    NAME_PI,
    NAME_TIME,
    NAME_CYCLE_TIME,
    NAME_DT,
    NAME_INDEX,
    NAME_COUNT,
    NAME_SPEED, /* a parent has these four too */
    NAME_AGE,
    NAME_PROGRESS,
    NAME_ID,
    PUBLIC_NAMES,

    NAME_TRUE = PUBLIC_NAMES,
    NAME_FALSE,
    NAME_ENDLESS,
    NAME_SPIN_ACCELERATION,
    NAME_MEMORY,   /* a number of the module's own, for each particle */
    NAME_PREVIOUS, /* the position at the step's start */
    NAME_UNIT,     /* the particle's scale, as a length in the module's space */
    NAME_INSTANCE_VELOCITY,
    NAME_CAMERA_POSITION,
    NAME_CAMERA_RIGHT,
    NAME_CAMERA_UP,
    NAME_CAMERA_FORWARD,
    NAME_CAMERA_HALF_HEIGHT,
    NAME_CAMERA_ASPECT,
    NAME_CAMERA_PARALLEL,
    NAMES
} built_in;

/* clang-format off */
static const char *const built_in_names[NAMES] = {
    "pi", "time", "cycle_time", "dt", "index", "count", "speed", "age", "progress", "id",
    "true", "false", "endless", "spin_acceleration", "memory", "previous", "unit", "instance_velocity",
    "camera_position", "camera_right", "camera_up", "camera_forward", "camera_half_height", "camera_aspect",
    "camera_parallel",
};
/* clang-format on */

#define SPELLING(name) (int)MIN((name).length, 60), (name).text

static int find_built_in(const builder *b, formula_name name) {
    for (int i = 0; i < (b->formula ? PUBLIC_NAMES : NAMES); i++) {
        if (mote_word_matches(name.text, name.length, built_in_names[i])) return i;
    }
    return -1;
}

static const attribute *find_attribute(formula_name name) {
    for (int i = 0; i < ATTRIBUTES; i++) {
        if (mote_word_matches(name.text, name.length, mote_attributes[i].name)) return &mote_attributes[i];
    }
    return NULL;
}

static const variable *find_variable(const emitter_outline *of, formula_name name) {
    int index = of ? mote_names_find(&of->variable_names, name.text, name.length) : -1;
    return index < 0 ? NULL : &of->variables[index];
}

static local *find_local(builder *b, formula_name name) {
    for (int i = b->local_count - 1; i >= 0 && !b->formula && name.scope == SCOPE_PLAIN; i--) {
        local *known = &b->locals[i];
        if (known->length == name.length && memcmp(known->name, name.text, name.length) == 0) return known;
    }
    return NULL;
}

static void define(builder *b, formula_name name, term value) {
    if (b->local_count == MAX_LOCALS) {
        refuse_formula(b, "a module has more than %d names of its own", MAX_LOCALS);
    } else {
        b->locals[b->local_count++] = (local){name.text, name.length, value};
    }
}

void mote_define(builder *b, const char *name, term value) {
    define(b, (formula_name){SCOPE_PLAIN, name, strlen(name)}, value);
}

static term refuse_unknown(builder *b, formula_name name, const emitter_outline *of) {
    mote_spelling spelling = {name.text, name.length};
    for (int i = 0; name.scope == SCOPE_PLAIN && i < b->effect->info.parameter_count; i++) {
        mote_spelling_offer(&spelling, b->effect->parameters[i].name);
    }
    for (int i = 0; of && i < of->variable_count; i++) mote_spelling_offer(&spelling, of->variables[i].name);
    for (int i = 0; i < ATTRIBUTES; i++) mote_spelling_offer(&spelling, mote_attributes[i].name);
    for (int i = name.scope == SCOPE_PLAIN ? 0 : NAME_SPEED; i < PUBLIC_NAMES; i++) {
        mote_spelling_offer(&spelling, built_in_names[i]);
    }
    bool has_guess = spelling.nearest[0] || name.scope != SCOPE_PLAIN;
    refuse_formula(b, "unknown name \"%.*s\"; %s", SPELLING(name),
                   has_guess ? mote_spelling_advice(&spelling) : "declare it under \"parameters\" or \"variables\"");
    return number_term(ZERO);
}

/* Whether the field that is being read may depend on what `flag` forbids. */
static bool may_read(builder *b, formula_name name, field_flag flag) {
    bool forbidden = (b->field && (b->field->flags & flag)) || (flag == NO_PARTICLE && b->stage == STAGE_SETTING);
    if (!forbidden || !b->formula) return true;
    const char *why = flag == NO_PARTICLE ? "belongs to no one particle"
                      : flag == NOT_TIMED ? "cannot change with time"
                                          : "must be a constant";
    refuse_formula(b, "\"%s\" %s, so it cannot read \"%.*s\"", b->field ? b->field->name : "this", why, SPELLING(name));
    return false;
}

static term length_of(builder *b, term vector) {
    return mote_call_function(b, (formula_name){SCOPE_PLAIN, "length", strlen("length")}, &vector, 1);
}

static node age_now(builder *b) {
    node age = APPLY(&b->graph, OP_SUB, b->age, b->now.younger);
    return b->now.is_middle ? mote_graph_assume(&b->graph, age, 0, INFINITY) : age;
}

/* Only the living are drawn. But a step also sees a life of 0, whose children must not inherit a NaN. */
static node progress_of(builder *b) {
    node age = age_now(b), share = APPLY(&b->graph, OP_DIV, age, mote_read_slots(b, SLOT_LIFE, 1).c[0]);
    return b->stage == STAGE_LOOK ? mote_graph_assume(&b->graph, share, 0, 1)
                                  : APPLY(&b->graph, OP_CLAMP, share, ZERO, ONE);
}

static term own_value(builder *b, built_in which) {
    graph *g = &b->graph;
    switch (which) {
    case NAME_DT: return number_term(b->dt);
    case NAME_INDEX: return mote_read_slots(b, SLOT_INDEX, 1);
    case NAME_COUNT: return mote_read_slots(b, SLOT_COUNT, 1);
    case NAME_SPEED: return length_of(b, mote_read_slots(b, SLOT_VELOCITY, 3));
    case NAME_AGE: return number_term(age_now(b));
    case NAME_PROGRESS:
        if (!b->first_use_of_progress) b->first_use_of_progress = b->formula ? b->formula : b->object;
        return number_term(progress_of(b));
    default: {
        node id = b->stage == STAGE_INIT ? mote_input(b, FROM_INSTANCE, BIRTH_ID)
                                         : mote_graph_integer_leaf(g, OP_COLUMN, COLUMN_ID);
        return number_term(APPLY(g, OP_FROM_INTEGER, id));
    }
    }
}

static term private_value(builder *b, built_in which) {
    int camera = WORLD_CAMERA_POSITION + 3 * ((int)which - NAME_CAMERA_POSITION);
    switch (which) {
    case NAME_TRUE: return number_term(ONE);
    case NAME_FALSE: return number_term(ZERO);
    case NAME_ENDLESS: return number_term(constant(b, INFINITY));
    case NAME_SPIN_ACCELERATION: return mote_read_slots(b, SLOT_SPIN_ACCELERATION, 1);
    case NAME_MEMORY: return mote_read_slots(b, b->memory_slot, 1);
    case NAME_PREVIOUS: return mote_convert_point(b, b->previous, b->home, b->space);
    case NAME_UNIT: {
        node scale = mote_birth_scale(b);
        return number_term(APPLY(&b->graph, OP_MUL, scale, mote_space_ratio(b, b->home, b->space)));
    }
    case NAME_INSTANCE_VELOCITY:
        return mote_convert_vector(b, mote_input_vector(b, FROM_INSTANCE, INSTANCE_VELOCITY), SPACE_SCENE, b->space);
    case NAME_CAMERA_POSITION:
        return mote_convert_point(b, mote_input_vector(b, FROM_WORLD, camera), SPACE_SCENE, b->space);
    case NAME_CAMERA_RIGHT:
    case NAME_CAMERA_UP:
    case NAME_CAMERA_FORWARD:
        return mote_convert_vector(b, mote_input_vector(b, FROM_WORLD, camera), SPACE_SCENE, b->space);
    default:
        return number_term(mote_input(b, FROM_WORLD, WORLD_CAMERA_HALF_HEIGHT + (int)which - NAME_CAMERA_HALF_HEIGHT));
    }
}

static term built_in_value(builder *b, formula_name name, built_in which) {
    if (which >= PUBLIC_NAMES) return private_value(b, which);
    if (which == NAME_PI) return number_term(constant(b, PI));
    if (!may_read(b, name, which <= NAME_CYCLE_TIME ? NOT_TIMED : NO_PARTICLE)) return number_term(ZERO);
    if (which <= NAME_CYCLE_TIME || which == NAME_AGE || which == NAME_PROGRESS) b->reads_moment = true;
    if (which > NAME_CYCLE_TIME) return own_value(b, which);
    node time = which == NAME_CYCLE_TIME    ? mote_input(b, FROM_EMITTER, EMITTER_CYCLE_TIME)
                : b->stage == STAGE_SETTING ? mote_input(b, FROM_EMITTER, EMITTER_TIME)
                                            : mote_input(b, FROM_INSTANCE, INSTANCE_CLOCK);
    return number_term(APPLY(&b->graph, OP_SUB, time, b->now.ago));
}

static term parent_input(builder *b, int index, int components) {
    return components == 1 ? number_term(mote_input(b, FROM_PARENT, index)) : mote_input_vector(b, FROM_PARENT, index);
}

/* Every parent must have it. The child numbers those that it reads, and each trigger maps them to its own parent's. */
static term parent_variable(builder *b, formula_name name) {
    const emission *emit = &b->outline->made->emit;
    const variable *found = NULL;
    for (int i = 0; i < emit->trigger_count; i++) {
        const emitter_outline *parent = &b->outlines[emit->triggers[i].parent];
        const variable *own = find_variable(parent, name);
        if (!own && !found) return refuse_unknown(b, name, parent);
        if (!own || (found && own->components != found->components)) {
            refuse_formula(b, "every parent must have the same kind of \"%s\", and \"%s\" does not", found->name,
                           parent->made->name);
            return number_term(ZERO);
        }
        found = own;
    }
    if (!found) return number_term(ZERO);
    int index = 0;
    while (index < b->parent_variable_count && !mote_words_equal(b->parent_variables[index].name, found->name)) index++;
    if (index == b->parent_variable_count) {
        int *slots = &b->outline->made->parent_variables;
        b->parent_variables[b->parent_variable_count++] = (variable){found->name, *slots, found->components};
        *slots += found->components;
    }
    return parent_input(b, STATE_VARIABLES + b->parent_variables[index].slot, found->components);
}

static term parent_value(builder *b, formula_name name) {
    const emission *emit = b->outline ? &b->outline->made->emit : NULL;
    bool at_event = b->stage == STAGE_INIT ? !b->in_update_list : b->stage == STAGE_SETTING;
    if (emit && b->outline->lacks_parents) return number_term(ZERO);
    if (!emit || !emit->trigger_count || !at_event || (b->field && (b->field->flags & NO_PARTICLE))) {
        refuse_formula(b,
                       "only the variables, init and event counts of an emitter with \"events\" can read the %s; "
                       "to use it later, keep it in a variable",
                       name.scope == SCOPE_EVENT ? "event" : "parent");
        return number_term(ZERO);
    }
    if (name.scope == SCOPE_EVENT) {
        if (!mote_word_matches(name.text, name.length, "normal")) {
            refuse_formula(b, "an event has no \"%.*s\"; it has \"normal\"", SPELLING(name));
        }
        term normal = mote_convert_vector(b, parent_input(b, STATE_NORMAL, 3), SPACE_SCENE, b->space);
        return mote_apply(b, OP_DIV, (term[]){normal, number_term(mote_space_ratio(b, SPACE_SCENE, b->space))}, 2);
    }
    if (find_variable(&b->outlines[emit->triggers[0].parent], name)) return parent_variable(b, name);
    const attribute *of = find_attribute(name);
    term velocity = mote_convert_vector(b, parent_input(b, SLOT_VELOCITY, 3), SPACE_SCENE, b->space);
    if (of && of->slot == SLOT_POSITION)
        return mote_convert_point(b, parent_input(b, SLOT_POSITION, 3), SPACE_SCENE, b->space);
    if (of) return of->slot == SLOT_VELOCITY ? velocity : parent_input(b, of->slot, of->components);
    term age = parent_input(b, STATE_AGE, 1);
    switch (find_built_in(b, name)) {
    case NAME_SPEED: return length_of(b, velocity);
    case NAME_AGE: return age;
    case NAME_PROGRESS: return mote_apply(b, OP_DIV, (term[]){age, parent_input(b, SLOT_LIFE, 1)}, 2);
    case NAME_ID: return parent_input(b, STATE_ID, 1);
    default: return parent_variable(b, name);
    }
}

/* A variable, unless it is declared after the one that is being set. */
static const variable *visible_variable(const builder *b, formula_name name) {
    const variable *found = b->formula && name.scope != SCOPE_PARTICLE ? find_variable(b->outline, name) : NULL;
    return found && found - b->outline->variables < b->variables_in_scope ? found : NULL;
}

static int find_parameter(const builder *b, formula_name name) {
    if (!b->formula || name.scope != SCOPE_PLAIN) return -1;
    return mote_names_find(&b->effect->parameter_names, name.text, name.length);
}

static term find_value(builder *b, formula_name name) {
    if (name.scope == SCOPE_EVENT || (name.scope == SCOPE_PARENT && !b->parent_is_self)) return parent_value(b, name);
    const local *known = find_local(b, name);
    if (known) return known->value;

    const variable *declared = visible_variable(b, name);
    if (declared)
        return may_read(b, name, NO_PARTICLE) ? mote_read_slots(b, declared->slot, declared->components)
                                              : number_term(ZERO);
    int parameter = find_parameter(b, name);
    if (parameter >= 0) {
        b->parameter_used[parameter] = true;
        if (!may_read(b, name, NO_PARAMETER)) return number_term(ZERO);
        return b->effect->parameters[parameter].components == 1
                   ? number_term(mote_input(b, FROM_PARAMETERS, 3 * parameter))
                   : mote_input_vector(b, FROM_PARAMETERS, 3 * parameter);
    }
    const attribute *of = find_attribute(name);
    if (of) return may_read(b, name, NO_PARTICLE) ? mote_read_slots(b, of->slot, of->components) : number_term(ZERO);
    int which = find_built_in(b, name);
    if (which >= 0) return built_in_value(b, name, (built_in)which);
    if (name.scope != SCOPE_PLAIN || !find_variable(b->outline, name)) return refuse_unknown(b, name, b->outline);
    refuse_formula(b, "\"%.*s\" is not set yet; declare it above the variable that reads it", SPELLING(name));
    return number_term(ZERO);
}

term mote_name_value(builder *b, formula_name name) {
    term value = find_value(b, name);
    if (!b->in_hsl || !b->formula || visible_variable(b, name)) return value;
    int parameter = find_parameter(b, name);
    bool is_color =
        parameter >= 0 ? b->effect->parameters[parameter].is_color : mote_word_matches(name.text, name.length, "color");
    return is_color ? mote_in_model(b, value) : value;
}

static void assign_in_code(builder *b, formula_name name, term value) {
    local *known = find_local(b, name);
    const attribute *of = find_attribute(name);
    int which = find_built_in(b, name);
    if (known) {
        known->value = value;
    } else if (of) {
        mote_write_slots(b, of->slot, of->components, value);
    } else if (which == NAME_MEMORY || which == NAME_SPIN_ACCELERATION) {
        mote_write_slots(b, which == NAME_MEMORY ? b->memory_slot : SLOT_SPIN_ACCELERATION, 1, value);
    } else {
        define(b, name, value);
    }
}

void mote_name_assign(builder *b, formula_name name, term value) {
    if (!b->formula) {
        assign_in_code(b, name, value);
        return;
    }
    const variable *declared = name.scope == SCOPE_PLAIN ? visible_variable(b, name) : NULL;
    bool is_own = name.scope <= SCOPE_PARTICLE && find_parameter(b, name) < 0;
    const attribute *of = is_own ? find_attribute(name) : NULL;
    int first = declared ? declared->slot : of ? of->slot : 0;
    int components = declared ? declared->components : of ? of->components : 0;
    if (components >= value.count) {
        mote_write_checked(b, first, components, value);
    } else if (components) {
        refuse_formula(b, "\"%.*s\" is a number, and this is a vector", SPELLING(name));
    } else if (!is_own || find_built_in(b, name) >= 0) {
        refuse_formula(b, "\"%.*s\" can only be read; assign to an attribute or a variable", SPELLING(name));
    } else {
        refuse_unknown(b, name, b->outline);
    }
}
