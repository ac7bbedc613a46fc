/* An effect's parameters. */
#include "compile/compile.h"

bool mote_declare(builder *b, const mote_node *member, name_table *names, int number) {
    const char *name = member->key;
    if (mote_words_equal(name, "extras")) return false;
    if (mote_names_find(names, name, strlen(name)) >= 0) {
        refuse_key(b, member, "\"%.60s\" is declared twice; keep one", name);
        return false;
    }
    if (!*name || mote_name_length(name) != strlen(name)) {
        refuse_key(b, member, "a formula could not spell \"%.60s\"; use letters, digits and _, and start with a letter",
                   name);
        return false;
    }
    bool added = mote_names_add(names, &b->options->allocator, mote_keep_text(b, name), number);
    if (!added) b->graph.out_of_memory = true;
    return added;
}

/* Returns how many components it has. */
static int read_constant(builder *b, const mote_node *value, float out[3]) {
    const field shapeless = {value->key, SIZE, .flags = FIXED};
    mote_stage_start(b, STAGE_SETTING, STEPPED);
    term read = mote_value(b, value, &shapeless, 0);
    if (read.count == 2) refuse(b, value, "a parameter is one number, or three");
    EACH_AXIS(axis) out[axis] = graph_value(&b->graph, read.c[axis]);
    return read.count == 1 ? 1 : 3;
}

static void read_parameter(builder *b, const mote_node *member, mote_parameter_info *made) {
    bool is_long = member->type == MOTE_NODE_OBJECT;
    made->name = mote_keep_text(b, member->key);
    made->description = "";
    made->components = 1;
    EACH_AXIS(axis) made->min[axis] = -INFINITY, made->max[axis] = INFINITY;
    if (is_long && !mote_check_object(b, member, "a parameter", mote_parameter_fields, NULL)) return;

    const mote_node *value = is_long ? mote_node_member(member, "default") : member;
    const mote_node *description = mote_text(b, member, "description");
    if (description) made->description = mote_keep_text(b, description->string);
    made->components = read_constant(b, value, made->value);
    made->is_color = value->string && value->string[0] == '#';
    for (int end = 0; end < 2; end++) {
        const mote_node *bound = mote_node_member(member, end ? "max" : "min");
        if (bound && read_constant(b, bound, end ? made->max : made->min) > made->components) {
            refuse(b, bound, "the default is a number, so \"%s\" must be one too", bound->key);
        }
    }
    EACH_AXIS(axis) {
        if (made->min[axis] > made->max[axis]) {
            refuse(b, member, "\"min\" is above \"max\"; swap them");
        } else if (made->value[axis] < made->min[axis] || made->value[axis] > made->max[axis]) {
            refuse(b, value, "the default must lie from \"min\" to \"max\"");
        }
    }
}

void mote_compile_parameters(builder *b, const mote_node *object) {
    if (!mote_expect(b, object, MOTE_NODE_OBJECT, "parameters")) return;
    mote_effect *effect = b->effect;
    mote_parameter_info *parameters = mote_graph_take(&b->graph, (size_t)object->count, sizeof *parameters);
    b->parameter_used = mote_allocate_zeroed(&b->options->allocator, (size_t)object->count, sizeof(bool));
    if (!b->parameter_used) b->graph.out_of_memory = true;
    effect->parameters = parameters;
    EACH_MEMBER(member, object) {
        if (!parameters || builder_gave_up(b)) return;
        if (!mote_declare(b, member, &effect->parameter_names, effect->info.parameter_count)) continue;
        read_parameter(b, member, &parameters[effect->info.parameter_count++]);
    }
}
