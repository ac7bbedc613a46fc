/* Reading a program's inputs into its uniforms, and running its uniform part. */
#include "kernels/common.h"

/* The blocks beyond the last instance get the first one's number, which is as harmless as any. */
static void read_for_each_member(const machine *m, unsigned source, unsigned index, float *uniform) {
    size_t blocks = (size_t)m->member_blocks;
    for (size_t member = 1; member < (size_t)m->member_count; member++) {
        const float *number = &m->members[member][source][index];
        if (blocks >= WIDTH) {
            EACH_VECTOR(i, blocks) wide_store(uniform + member * blocks + i, wide_set(*number));
        } else if (blocks == 1) {
            memcpy(uniform + member, number, sizeof *number);
        } else {
            for (size_t i = 0; i < blocks; i++) memcpy(uniform + member * blocks + i, number, sizeof *number);
        }
    }
}

void mote_prepare(machine *m, const program *p) {
    m->banks[BANK_CONSTANT] = (float *)p->constants;
    float *uniform = m->banks[BANK_UNIFORM];
    for (int k = 0; k < p->input_count; k++, uniform += BLOCK) {
        unsigned source = (unsigned)p->inputs[k] % SOURCES, index = (unsigned)p->inputs[k] / SOURCES;
        wide first = wide_set(m->inputs[source][index]);
        EACH_VECTOR(i, BLOCK) wide_store(uniform + i, first);
        if (m->is_mixed && source < INSTANCE_SOURCES) read_for_each_member(m, source, index, uniform);
    }
    if (p->uniform_count) mote_execute(m, p, 0, p->uniform_count, BLOCK);
}
