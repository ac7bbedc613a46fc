/* Reading a program's inputs into its uniforms, and running its uniform part. */
#include "kernels/common.h"

/* Returns whether the inputs are as they were, if `is_compared`. With no `blocks` the page is not mixed. On one that
 * is, the blocks beyond the last instance get the first one's number, which is as harmless as any. */
WIDE_INLINE bool read_inputs(const machine *m, const program *p, size_t blocks, bool is_compared) {
    float *uniform = m->banks[BANK_UNIFORM];
    float before[BLOCK] = {0};
    size_t members = (size_t)m->member_count;
    for (const int *input = p->inputs, *end = input + p->input_count; input < end; input++, uniform += BLOCK) {
        unsigned source = (unsigned)*input % SOURCES, index = (unsigned)*input / SOURCES;
        if (is_compared) memcpy(before, uniform, sizeof before);
        wide first = wide_set(m->inputs[source][index]);
        EACH_VECTOR(i, BLOCK) wide_store(uniform + i, first);
        for (size_t member = 1; blocks && source < INSTANCE_SOURCES && member < MIN(members, BLOCK / blocks);
             member++) {
            float number = m->members[member][source][index];
            for (size_t i = 0; i < blocks; i++) uniform[member * blocks + i] = number;
        }
        is_compared = is_compared && are_same_blocks(before, uniform);
    }
    return is_compared;
}

void mote_prepare(machine *m, const program *p) {
    m->banks[BANK_CONSTANT] = (float *)p->constants;
    /* A long uniform part often reads only what instances have in common, such as the length of the step. */
    bool repeats = m->last_prepared == p && p->uniform_count > p->input_count;
    size_t blocks = m->is_mixed ? (size_t)m->member_blocks : 0;
    /* Each size of seat has its own copy of the loop. Newborns come in other sizes too. */
    switch (PREFERS_SMALL_CODE ? BLOCK : blocks) {
    case 0: repeats = read_inputs(m, p, 0, repeats); break;
    case 1: repeats = read_inputs(m, p, 1, repeats); break;
    case 2: repeats = read_inputs(m, p, 2, repeats); break;
    case 4: repeats = read_inputs(m, p, 4, repeats); break;
    case 8: repeats = read_inputs(m, p, 8, repeats); break;
    default: repeats = read_inputs(m, p, blocks, repeats); break;
    }
    m->last_prepared = p;
    if (p->uniform_count && !repeats) mote_execute(m, p, 0, p->uniform_count, BLOCK);
}
