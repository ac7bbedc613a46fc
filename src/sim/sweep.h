/* What moving colliders read of an instance: its frame and its parameters at the moments that effect/inputs.h lists. */
#ifndef MOTE_SIM_SWEEP_H
#define MOTE_SIM_SWEEP_H

#include "effect/inputs.h"

/* The inputs come first. After them is how far each number moved in the host's previous step, and in this one. */
static inline size_t sweep_floats(int parameter_numbers) {
    return (size_t)(SWEEP_PARAMETERS + parameter_numbers) * (SWEEP_MOMENTS + 2);
}

typedef struct {
    float *floats;
    const float *frame, *parameters; /* as they are now */
    int parameter_numbers;
} sweep;

/* Has the frame stand still where it is now, as after a teleport; and with `all`, the parameters too. */
void mote_sweep_rest(sweep of, bool all);

/* Takes the frame's present place as where it already was, since only the world's origin has moved. */
void mote_sweep_shift(sweep of);

/* Moves on to the next part of a step. `parts_left` counts that part. */
void mote_sweep_advance(sweep of, bool is_first_part, int parts_left);

#endif
