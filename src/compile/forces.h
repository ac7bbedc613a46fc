/* The first part of a step: summing the forces, and moving the particle under them. */
#ifndef MOTE_COMPILE_FORCES_H
#define MOTE_COMPILE_FORCES_H

#include "compile/uses.h"

/* What a module of PHASE_FORCE adds to. */
typedef struct {
    term acceleration, unscaled_acceleration, all_damping;
} force_sums;

#define FORCE_RESULTS(sums)                                                                                            \
    MEMBER_RESULT(sums, acceleration), MEMBER_RESULT(sums, unscaled_acceleration), MEMBER_RESULT(sums, all_damping)

typedef struct {
    term nominal; /* the acceleration, at home, of a particle that was born at a scale of 1 */
    bool is_damped;
} force_outcome;

force_outcome mote_apply_forces(stage *s, const module_list *update);

#endif
