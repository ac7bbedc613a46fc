#include "language/file_names.h"

#include "language/built_ins.h"
#include "language/pixel.h"
#include "language/slots.h"
#include "language/spaces.h"

bool mote_declare(compilation *c, const mote_node *member, name_table *names, int number) {
    const char *name = member->key;
    if (mote_words_equal(name, "extras")) return false;
    if (mote_names_find(names, name, strlen(name)) >= 0) {
        refuse_key(c, member, "\"%.60s\" is declared twice; keep one", name);
        return false;
    }
    if (!*name || mote_name_length(name) != strlen(name)) {
        refuse_key(c, member, "a formula could not spell \"%.60s\"; use letters, digits and _, and start with a letter",
                   name);
        return false;
    }
    bool added = mote_names_add(names, &c->options->allocator, mote_keep_text(c, name), number);
    if (!added) c->graph.out_of_memory = true;
    return added;
}

static const emitter_outline *own_outline(const site *at) {
    return at->s->layout ? at->s->layout->outline : NULL;
}

static const variable *find_variable(const emitter_outline *of, identifier name) {
    int index = of ? mote_names_find(&of->variable_names, name.text, name.length) : -1;
    return index < 0 ? NULL : &of->variables[index];
}

/* A variable, unless it is declared after the one that is being set. */
static const variable *visible_variable(const site *at, identifier name) {
    const emitter_outline *own = own_outline(at);
    const variable *found = name.scope != SCOPE_PARTICLE ? find_variable(own, name) : NULL;
    return found && found - own->variables < own->variable_count - at->unset_variables ? found : NULL;
}

static int find_parameter(const site *at, identifier name) {
    return name.scope == SCOPE_PLAIN ? mote_names_find(&at->s->c->effect->parameter_names, name.text, name.length) : -1;
}

/* Whether the field that is being read may depend on what `flag` forbids. */
static bool may_read(const site *at, identifier name, field_flag flag) {
    bool forbidden = (at->field && (at->field->flags & flag)) || (flag == NO_PARTICLE && at->s->kind == STAGE_SETTING);
    if (!forbidden) return true;
    const char *why = flag == NO_PARTICLE ? "belongs to no one particle"
                      : flag == NOT_TIMED ? "cannot change with time"
                                          : "must be a constant";
    refuse_name(at, name, "\"%s\" %s, so it cannot read \"%.*s\"", at->field ? at->field->name : "this", why,
                SPELLING(name));
    return false;
}

static term parent_input(stage *s, int index, int components) {
    return components == 1 ? number_term(mote_input(s, FROM_PARENT, index)) : mote_input_vector(s, FROM_PARENT, index);
}

/* Every parent must have it. The child numbers those that it reads, and each trigger maps them to its own parent's. */
static term parent_variable(const site *at, identifier name) {
    emitter_layout *layout = at->s->layout;
    const emission *emit = &layout->made->emit;
    const variable *found = NULL;
    for (int i = 0; i < emit->trigger_count; i++) {
        const emitter_outline *parent = &at->s->c->outlines[emit->triggers[i].parent];
        const variable *own = find_variable(parent, name);
        if (!own && !found) return mote_refuse_unknown_name(at, name, parent);
        if (!own || (found && own->components != found->components)) {
            refuse_name(at, name, "every parent must have the same kind of \"%s\", and \"%s\" does not", found->name,
                        parent->made->name);
            return number_term(ZERO);
        }
        found = own;
    }
    if (!found) return number_term(ZERO);
    variable *read = layout->parent_variables, *end = read + layout->parent_variable_count;
    while (read < end && !mote_words_equal(read->name, found->name)) read++;
    if (read == end) {
        *read = (variable){found->name, layout->made->parent_variables, found->components};
        layout->parent_variable_count++;
        layout->made->parent_variables += found->components;
    }
    return parent_input(at->s, STATE_VARIABLES + read->slot, found->components);
}

static term parent_value(const site *at, identifier name) {
    stage *s = at->s;
    const emission *emit = s->layout ? &s->layout->made->emit : NULL;
    if (emit && s->layout->outline->lacks_parents) return number_term(ZERO);
    if (!emit || !emit->trigger_count || s->is_placed || (at->field && (at->field->flags & NO_PARTICLE))) {
        refuse_name(at, name,
                    "only the variables, init and event counts of an emitter with \"events\" can read the %s; "
                    "to use it later, keep it in a variable",
                    name.scope == SCOPE_EVENT ? "event" : "parent");
        return number_term(ZERO);
    }
    if (name.scope == SCOPE_EVENT) {
        if (!identifier_is(name, "normal"))
            refuse_name(at, name, "an event has no \"%.*s\"; it has \"normal\"", SPELLING(name));
        return mote_convert_direction(at, parent_input(s, STATE_NORMAL, 3), SPACE_SCENE, s->space);
    }
    if (find_variable(&s->c->outlines[emit->triggers[0].parent], name)) return parent_variable(at, name);
    const attribute *of = mote_find_attribute(name);
    term velocity = mote_convert_vector(at, parent_input(s, SLOT_VELOCITY, 3), SPACE_SCENE, s->space);
    if (of && of->slot == SLOT_POSITION)
        return mote_convert_point(at, parent_input(s, SLOT_POSITION, 3), SPACE_SCENE, s->space);
    if (of) return of->slot == SLOT_VELOCITY ? velocity : parent_input(s, of->slot, of->components);
    term age = parent_input(s, STATE_AGE, 1);
    switch (mote_find_built_in(name)) {
    case NAME_SPEED: return mote_length(s->g, velocity);
    case NAME_AGE: return age;
    case NAME_PROGRESS: return COMBINE(s->g, OP_DIV, age, parent_input(s, SLOT_LIFE, 1));
    case NAME_ID: return parent_input(s, STATE_ID, 1);
    default: return parent_variable(at, name);
    }
}

static term parameter_value(const site *at, identifier name, int index) {
    compilation *c = at->s->c;
    c->parameter_used[index] = true;
    if (!may_read(at, name, NO_PARAMETER)) return number_term(ZERO);
    term value = {.count = c->effect->parameters[index].components};
    EACH_AXIS(axis)
        value.c[axis] = axis < value.count ? mote_input_at(at, FROM_PARAMETERS, 3 * index + axis) : value.c[0];
    return value;
}

static term own_slots(const site *at, identifier name, int first, int components) {
    return may_read(at, name, NO_PARTICLE) ? mote_read_slots(at->s, first, components) : number_term(ZERO);
}

/* The place of the instance or the camera, in the module's own space. */
static term place_value(const site *at, identifier name) {
    bool is_camera = name.scope == SCOPE_CAMERA;
    if (!identifier_is(name, "position")) {
        refuse_name(at, name, "the %s has no \"%.*s\"; it has \"position\"", is_camera ? "camera" : "instance",
                    SPELLING(name));
    } else if (is_camera && at->s->kind < STAGE_LOOK && !at->is_for_looks) {
        refuse_name(at, name, "only what changes a particle's look, such as \"fade\" or a draw, can read the camera");
    } else if (at->s->kind == STAGE_SETTING) {
        refuse_name(at, name, "only modules, variables and draws can read the instance's position");
    } else if (may_read(at, name, NOT_TIMED)) {
        return is_camera ? mote_built_in_value(at, name, NAME_CAMERA_POSITION)
                         : mote_convert_point(at, ZERO_VECTOR, SPACE_LOCAL, at->s->space);
    }
    return ZERO_VECTOR;
}

static term along_value(const site *at, identifier name) {
    if (at->s->along != NO_NODE) return number_term(at->s->along);
    refuse_name(at, name, "only the values of a trail or a ribbon can read \"along\"");
    return number_term(ZERO);
}

term mote_file_read(const site *at, identifier name) {
    if (name.scope >= SCOPE_INSTANCE) return place_value(at, name);
    if (name.scope == SCOPE_EVENT || (name.scope == SCOPE_PARENT && !at->parent_is_self)) return parent_value(at, name);
    const variable *declared = visible_variable(at, name);
    if (declared) return own_slots(at, name, declared->slot, declared->components);
    int parameter = find_parameter(at, name);
    if (parameter >= 0) return parameter_value(at, name, parameter);
    term of_pixel;
    if (mote_pixel_read(at, name, &of_pixel)) return of_pixel;
    const attribute *of = mote_find_attribute(name);
    if (of) return own_slots(at, name, of->slot, of->components);
    built_in which = mote_find_built_in(name);
    if (which != NAME_UNKNOWN) {
        bool is_allowed = which == NAME_PI || may_read(at, name, which <= NAME_CYCLE_TIME ? NOT_TIMED : NO_PARTICLE);
        return is_allowed ? mote_built_in_value(at, name, which) : number_term(ZERO);
    }
    if (name.scope == SCOPE_PLAIN && !find_variable(own_outline(at), name) && identifier_is(name, "along"))
        return along_value(at, name);
    if (name.scope != SCOPE_PLAIN || !find_variable(own_outline(at), name))
        return mote_refuse_unknown_name(at, name, own_outline(at));
    refuse_name(at, name, "\"%.*s\" is not set yet; declare it above the variable that reads it", SPELLING(name));
    return number_term(ZERO);
}

void mote_file_assign(const site *at, identifier name, term value) {
    if (mote_pixel_assign(at, name, value)) return;
    const variable *declared = name.scope == SCOPE_PLAIN ? visible_variable(at, name) : NULL;
    bool is_own = name.scope <= SCOPE_PARTICLE && find_parameter(at, name) < 0;
    const attribute *of = is_own ? mote_find_attribute(name) : NULL;
    int first = declared ? declared->slot : of ? of->slot : 0;
    int components = declared ? declared->components : of ? of->components : 0;
    if (components >= value.count) {
        mote_write_checked(at->s, first, components, value);
    } else if (components) {
        refuse_name(at, name, "\"%.*s\" is a number, and this is a vector", SPELLING(name));
    } else if (!is_own || mote_find_built_in(name) != NAME_UNKNOWN) {
        refuse_name(at, name, "\"%.*s\" can only be read; assign to an attribute or a variable", SPELLING(name));
    } else {
        mote_refuse_unknown_name(at, name, own_outline(at));
    }
}

bool mote_names_color(const site *at, identifier name) {
    if (visible_variable(at, name)) return false;
    int parameter = find_parameter(at, name);
    return parameter >= 0 ? at->s->c->effect->parameters[parameter].is_color : identifier_is(name, "color");
}
