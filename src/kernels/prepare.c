/* Reading a program's inputs into its uniforms, and running its uniform part. */
#include "kernels/common.h"

/* The blocks beyond the last instance get the first one's number, which is as harmless as any. */
WIDE_INLINE void read_for_each_member(const machine *m, size_t blocks, unsigned source, unsigned index,
                                      float *uniform) {
    for (size_t member = 1, members = (size_t)m->member_count; member < members; member++) {
        float number = m->members[member][source][index];
        for (size_t i = 0; i < blocks; i++) uniform[member * blocks + i] = number;
    }
}

/* Each size of seat has its own copy of the loop. Newborns come in other sizes too. */
static void read_mixed(const machine *m, unsigned source, unsigned index, float *uniform) {
    switch (m->member_blocks) {
    case 1: read_for_each_member(m, 1, source, index, uniform); break;
    case 2: read_for_each_member(m, 2, source, index, uniform); break;
    case 4: read_for_each_member(m, 4, source, index, uniform); break;
    case 8: read_for_each_member(m, 8, source, index, uniform); break;
    default: read_for_each_member(m, (size_t)m->member_blocks, source, index, uniform); break;
    }
}

void mote_prepare(machine *m, const program *p) {
    m->banks[BANK_CONSTANT] = (float *)p->constants;
    float *uniform = m->banks[BANK_UNIFORM];
    /* A long uniform part often reads only what instances have in common, such as the length of the step. */
    bool may_repeat = m->last_prepared == p && p->uniform_count > p->input_count;
    for (int k = 0; k < p->input_count; k++, uniform += BLOCK) {
        unsigned source = (unsigned)p->inputs[k] % SOURCES, index = (unsigned)p->inputs[k] / SOURCES;
        float before[BLOCK];
        memcpy(before, uniform, sizeof before);
        wide first = wide_set(m->inputs[source][index]);
        EACH_VECTOR(i, BLOCK) wide_store(uniform + i, first);
        if (m->is_mixed && source < INSTANCE_SOURCES) read_mixed(m, source, index, uniform);
        may_repeat = may_repeat && are_same_blocks(before, uniform);
    }
    m->last_prepared = p;
    if (p->uniform_count && !may_repeat) mote_execute(m, p, 0, p->uniform_count, BLOCK);
}
