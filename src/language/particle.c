#include "language/particle.h"

#include "language/slots.h"

node mote_particle_id(stage *s) {
    return s->kind == STAGE_INIT ? mote_input(s, FROM_INSTANCE, BIRTH_ID)
                                 : mote_graph_integer_leaf(s->g, OP_COLUMN, s->layout->made->id_column);
}

/* A child's key comes from its parent, so it must be stored. Any other follows from the birth number. */
node mote_particle_key(stage *s) {
    if (s->kind == STAGE_SETTING) return mote_input(s, FROM_EMITTER, EMITTER_SEED);
    if (s->kind == STAGE_INIT)
        return APPLY(s->g, OP_HASH, mote_input(s, FROM_INSTANCE, BIRTH_SERIAL),
                     mote_input(s, FROM_INSTANCE, BIRTH_SEED));
    if (s->layout->made->emit.trigger_count) return mote_read_slot(s, SLOT_KEY);
    return APPLY(s->g, OP_HASH, mote_particle_id(s), mote_input(s, FROM_EMITTER, EMITTER_SEED));
}

node mote_chance(stage *s, uint32_t salt) {
    /* Two bits of every salt are fixed. Freeing them would change what each effect looks like with a given seed. */
    return APPLY(s->g, OP_RANDOM, mote_particle_key(s), mote_graph_integer(s->g, (salt | 1U << 24) & ~(1U << 23)));
}

node mote_lived_age(stage *s) {
    return mote_graph_assume(s->g, APPLY(s->g, OP_MIN, s->age, mote_read_slot(s, SLOT_LIFE)), 0, LONGEST_AGE);
}

node mote_age_at(const site *at) {
    stage *s = at->s;
    s->moment_reads++;
    node age = APPLY(s->g, OP_SUB, s->age, at->now.younger);
    return at->now.is_middle ? mote_graph_assume(s->g, age, 0, INFINITY) : age;
}

/* Only the living are drawn. But a step also sees a life of 0, whose children must not inherit a NaN. */
node mote_progress_at(const site *at) {
    stage *s = at->s;
    node share = APPLY(s->g, OP_DIV, mote_age_at(at), mote_read_slot(s, SLOT_LIFE));
    return s->kind == STAGE_LOOK ? mote_graph_assume(s->g, share, 0, 1) : APPLY(s->g, OP_CLAMP, share, ZERO, ONE);
}
