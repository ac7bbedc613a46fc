/* A program in a compute shader. The CPU runs its uniform part, and puts the results among the jobs. The shader has the
 * rest as a function, which takes their address:
 *
 *     float look_outputs[11];
 *     void run_look(uint uniforms) { ... }
 */
#ifndef MOTE_GPU_PROGRAMS_H
#define MOTE_GPU_PROGRAMS_H

#include "gpu/device.h"
#include "shader/text.h"

/* An event keeps these numbers of its particle's state, a bit for each. */
static inline uint32_t kept_numbers(const store *st) {
    return st->inherited | TOLD_NUMBERS;
}

/* Where one of the state's numbers, or a variable, is in an event. */
static inline uint32_t place_in_event(const store *st, int number) {
    uint32_t before = kept_numbers(st) & ((1U << MIN(number, STATE_VARIABLES)) - 1);
    return (uint32_t)(EVENT_STATE + count_bits(before) + MAX(number - STATE_VARIABLES, 0));
}

static inline uint32_t event_width(const store *st) {
    return place_in_event(st, STATE_VARIABLES + (st->passes_variables ? st->emitter->variable_slots : 0));
}

/* The same for a number that a child reads of its parent. The stores of an effect lie side by side. */
static inline uint32_t place_in_parent(const store *parent, const trigger *from, int number) {
    return place_in_event(parent, number < STATE_VARIABLES ? number : from->variables[number - STATE_VARIABLES]);
}

/* An entry in a list of births holds the parent's position, and then each of `init`'s lanes that is the parent's. This
 * gives the place there of one of those lanes, or with `lane_count`, the number of places. */
static inline uint32_t place_in_entry(const program *init, int lane) {
    uint32_t place = 3;
    for (int k = 0; k < lane; k++) place += init->lanes[k] % SOURCES == FROM_PARENT;
    return place;
}

/* For `init`, and for steps and looks. */
void mote_gpu_print_program(shader_text *text, const char *name, const program *p, bool gives_birth);
uint32_t mote_gpu_put_program(device *dev, const program *p, const cohort *c);

/* How much of the buffer of tables it takes. */
uint64_t mote_gpu_table_words(const program *p);

/* How many columns it reads, and how many it writes, added together. */
uint32_t mote_gpu_columns_moved(const program *p);

/* For the count of a trigger's births, which is uniform on the CPU, but here is run whole for each event. */
void mote_gpu_print_count(shader_text *text, const store *parent, const trigger *from);
uint32_t mote_gpu_put_count(device *dev, const trigger *from, const cohort *child);

#endif
