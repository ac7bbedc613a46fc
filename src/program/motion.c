#include "program/motion.h"

#include "program/calls.h"

/* Both read the same velocity and acceleration. */
static bool is_damped_step(const instruction *move) {
    const instruction *slow = move + 1;
    return move->op == OP_DOT && slow->op == OP_DECAY && (move->uniforms | U_B) == (U_B | U_DEF) &&
           (slow->uniforms | U_C) == (U_B | U_C | U_D) && operands_are_same(move->in[0], slow->in[0]) &&
           operands_are_same(move->in[1], slow->in[2]) && operands_are_same(move->in[3], slow->in[3]) &&
           !operands_are_same(move->out, slow->in[0]) && !operands_are_same(move->out, slow->in[2]);
}

/* Each axis reads only columns and one time, and writes a register, so none can read what another has written. */
static bool is_stirred_midway(const instruction *first, const call *calls) {
    if (first[3].op != OP_CALL || calls[first[3].resource].kind != CALL_TURBULENCE) return false;
    EACH_AXIS(axis) {
        const instruction *step = first + axis;
        if (step->op != OP_MUL_ADD || step->uniforms != U_B || step->in[0].bank != BANK_COLUMN ||
            step->in[2].bank != BANK_COLUMN || step->out.bank != BANK_REGISTER ||
            !operands_are_same(step->in[1], first->in[1]) ||
            !operands_are_same(step->out, calls[first[3].resource].arguments[TURBULENCE_POINT + axis]))
            return false;
    }
    return true;
}

void mote_join_motion(instruction *code, const instruction *end, const call *calls) {
    for (instruction *step = code; step < end; step += 1 + step->joined) {
        if (end - step > 1 && is_damped_step(step)) step->joined = 1;
        if (end - step > 3 && is_stirred_midway(step, calls)) step->joined = 3;
    }
}
