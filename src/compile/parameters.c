#include "compile/parameters.h"

#include "compile/tables.h"
#include "language/fields.h"
#include "language/file_names.h"
#include "language/objects.h"

/* Returns how many components it has. */
static int read_numbers(compilation *c, const mote_node *value, float out[3]) {
    int components = mote_read_fixed(c, value, &(field){value->key, SIZE, .flags = FIXED}, out);
    if (components == 2) refuse(c, value, "a parameter is one number, or three");
    return components == 1 ? 1 : 3;
}

static void read_parameter(compilation *c, const mote_node *member, mote_parameter_info *made) {
    bool is_long = member->type == MOTE_NODE_OBJECT;
    made->name = mote_keep_text(c, member->key);
    made->description = "";
    made->components = 1;
    EACH_AXIS(axis) made->min[axis] = -INFINITY, made->max[axis] = INFINITY;
    if (is_long && !mote_check_object(c, member, "a parameter", mote_parameter_fields, NULL)) return;

    const mote_node *value = is_long ? mote_node_member(member, "default") : member;
    const mote_node *description = mote_text(c, member, "description");
    if (description) made->description = mote_keep_text(c, description->string);
    made->components = read_numbers(c, value, made->value);
    made->is_color = value->string && value->string[0] == '#';
    for (int end = 0; end < 2; end++) {
        const mote_node *bound = mote_node_member(member, end ? "max" : "min");
        if (bound && read_numbers(c, bound, end ? made->max : made->min) > made->components) {
            refuse(c, bound, "the default is a number, so \"%s\" must be one too", bound->key);
        }
    }
    EACH_AXIS(axis) {
        if (made->min[axis] > made->max[axis]) {
            refuse(c, member, "\"min\" is above \"max\"; swap them");
        } else if (made->value[axis] < made->min[axis] || made->value[axis] > made->max[axis]) {
            refuse(c, value, "the default must lie from \"min\" to \"max\"");
        }
    }
}

void mote_compile_parameters(compilation *c, const mote_node *object) {
    if (!mote_expect(c, object, MOTE_NODE_OBJECT, "parameters")) return;
    mote_effect *effect = c->effect;
    mote_parameter_info *parameters = mote_keep(c, (size_t)object->count, sizeof *parameters);
    c->parameter_used = mote_borrow(c, (size_t)object->count, sizeof(bool));
    effect->parameters = parameters;
    EACH_MEMBER(member, object) {
        if (!parameters || has_given_up(c)) return;
        if (!mote_declare(c, member, &effect->parameter_names, effect->info.parameter_count)) continue;
        read_parameter(c, member, &parameters[effect->info.parameter_count++]);
    }
}

void mote_warn_of_unused_parameters(compilation *c, const mote_node *object) {
    int index = 0;
    EACH_MEMBER(member, object) {
        if (mote_words_equal(member->key, "extras") || c->parameter_used[index++]) continue;
        mote_problem(&c->problems, MOTE_OK, member->key_start, "nothing reads the parameter \"%.60s\"", member->key);
    }
}
