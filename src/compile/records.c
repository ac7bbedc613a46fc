#include "compile/records.h"

#include "base/inline.h"
#include "language/storage.h"

/* Leaves the roots as they were. */
static record_programs link_three_ways(stage *s, size_t geometry) {
    size_t count = s->c->roots.count;
    record_programs made = {.unscaled = mote_link_unscaled(s)};
    made.plain = mote_link(s);
    if (has_given_up(s->c)) return made;
    graph_root *color = s->c->roots.items + geometry + RECORD_COLOR, untinted[4];
    memcpy(untinted, color, sizeof untinted);
    for (int k = 0; k < 4; k++)
        color[k].value = APPLY(s->g, OP_MUL, color[k].value, mote_input(s, FROM_INSTANCE, INSTANCE_TINT + k));
    s->c->roots.count = count;
    made.tinted = mote_link(s);
    memcpy(color, untinted, sizeof untinted);
    s->c->roots.count = count;
    return made;
}

/* A number that is start + rate * age. */
typedef struct {
    node start, rate;
} steady_change;

/* Its rate is NO_NODE if the node is not such a sum. */
static steady_change take_apart(const stage *s, node n) {
    const graph_node *sum = graph_at(s->g, n);
    if (sum->op != OP_MUL_ADD || (sum->in[0] != s->age && sum->in[1] != s->age)) return (steady_change){n, NO_NODE};
    return (steady_change){sum->in[2], sum->in[sum->in[0] == s->age]};
}

static bool is_column(const stage *s, node n, int column) {
    return n != NO_NODE && graph_at(s->g, n)->op == OP_COLUMN && (int)graph_at(s->g, n)->detail == column;
}

/* Adding -0 changes no bit, where adding 0 would change a -0. */
static node rate_or_nothing(stage *s, steady_change of) {
    return of.rate == NO_NODE ? mote_graph_integer(s->g, float_bits(-0.0F)) : of.rate;
}

/* If a sprite is drawn just where its flight has taken it, and is pulled only up or down, changes its outputs to those
 * of RECORD_AGE and returns true. */
static bool leave_flight_to_writer(stage *s, graph_root *outputs, size_t geometry) {
    steady_change velocity[3];
    EACH_AXIS(axis) {
        steady_change position = take_apart(s, outputs[axis].value);
        if (position.rate == NO_NODE || !is_column(s, position.start, COLUMN_POSITION + axis)) return false;
        velocity[axis] = take_apart(s, position.rate);
        if (!is_column(s, axis == 1 ? velocity[axis].start : position.rate, COLUMN_VELOCITY + axis)) return false;
    }
    steady_change angle = take_apart(s, outputs[geometry + RECORD_ANGLE].value);
    outputs[RECORD_AGE].value = s->age;
    outputs[RECORD_PULL].value = rate_or_nothing(s, velocity[1]);
    outputs[RECORD_SPIN].value = rate_or_nothing(s, angle);
    outputs[geometry + RECORD_ANGLE].value = angle.start;
    return true;
}

void mote_link_records(stage *s, drawing *made, size_t geometry) {
    made->records[s->mode] = link_three_ways(s, geometry);
    bool is_plain_sprite = made->kind <= MOTE_BATCH_POINTS && !channels_of(made);
    if (!PREFERS_SMALL_CODE && s->mode == IN_FREE_FLIGHT && is_plain_sprite && !has_given_up(s->c) &&
        leave_flight_to_writer(s, s->c->roots.items, geometry)) {
        record_programs flying = link_three_ways(s, geometry), *kept = mote_keep(s->c, 1, sizeof *kept);
        if (kept) *kept = flying;
        made->flying = kept;
    }
    s->c->roots.count = 0;
}
