#include "sim/sweep.h"

#include "base/numbers.h"

static int count_numbers(sweep of) {
    return SWEEP_PARAMETERS + of.parameter_numbers;
}

static float present_value(sweep of, int number) {
    return number < SWEEP_PARAMETERS ? of.frame[number] : of.parameters[number - SWEEP_PARAMETERS];
}

/* How far a number moved in the host's previous step, and then how far it has in this one. */
static float *changes(sweep of, int number) {
    return &of.floats[SWEEP_MOMENTS * count_numbers(of) + 2 * number];
}

void mote_sweep_rest(sweep of, bool all) {
    for (int number = 0; number < (all ? count_numbers(of) : SWEEP_PARAMETERS); number++) {
        for (int moment = 0; moment < SWEEP_MOMENTS; moment++)
            of.floats[SWEEP_INPUT(moment, number)] = present_value(of, number);
        changes(of, number)[0] = changes(of, number)[1] = 0;
    }
}

void mote_sweep_shift(sweep of) {
    EACH_AXIS(axis) of.floats[SWEEP_INPUT(SWEEP_END, FRAME_ENTRY(axis, 3))] = of.frame[FRAME_ENTRY(axis, 3)];
}

void mote_sweep_advance(sweep of, bool is_first_part, int parts_left) {
    for (int number = 0; number < count_numbers(of); number++) {
        float *moments = &of.floats[SWEEP_INPUT(0, number)], *change = changes(of, number);
        if (is_first_part) change[0] = change[1], change[1] = 0;
        double start = moments[SWEEP_END], end = present_value(of, number);
        if (number >= SWEEP_PARAMETERS && parts_left > 1) end = start + (end - start) / parts_left;
        double least = number == INSTANCE_SCALE ? SMALLEST_SCALE : -FLT_MAX;
        double most = number == INSTANCE_SCALE ? LARGEST_SCALE : FLT_MAX;
        moments[SWEEP_END] = (float)end;
        moments[SWEEP_START] = (float)start;
        moments[SWEEP_EARLIER] = (float)clamp(start - change[0], least, most);
        change[1] = (float)clamp(change[1] + (end - start), -FLT_MAX, FLT_MAX);
    }
}
