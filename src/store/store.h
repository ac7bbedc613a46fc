/* The operations on a store: birth, step, draw and read. Nothing outside this folder knows how particles are laid out,
 * so a store that keeps them elsewhere has only these to offer. Drawing is in records.h, and events in events.h.
 *
 * Births and steps are first asked for, cohort by cohort, and then carried out together on all threads. When memory
 * runs out an operation does what it can, and the workshop's ledger says so. */
#ifndef MOTE_STORE_STORE_H
#define MOTE_STORE_STORE_H

#include "base/archive.h"
#include "store/events.h"

/* store.c */

/* `stores` has room for one for each of the effect's emitters. Close each once all its cohorts are cleared. */
void mote_stores_open(store *stores, workshop *shop, const mote_effect *effect);
void mote_store_close(store *st);

/* Starts an empty cohort. Neither it nor its surroundings may be moved afterward. */
void mote_store_join(store *st, cohort *c, surroundings *around);

/* Ends a cohort, and its particles. */
void mote_store_leave(cohort *c);

/* Empties a cohort, for an instance whose clock is 0, and gives it the seed of its random numbers. */
void mote_store_restart(cohort *c, uint32_t seed);

/* Whether it holds anything that will go by itself: a particle whose life has an end, or a trail that is draining. */
bool mote_store_has_mortals(const cohort *c);

/* Call it when the world's origin has moved by minus `shift`. */
void mote_store_shift(cohort *c, const double shift[3]);

/* Measures, writes or reads the particles. A cohort that is read into must be empty. */
void mote_store_archive(cohort *c, archive *a);

/* spans.c */

/* Removes all the particles, with no events. */
void mote_store_clear(cohort *c);

/* Moves everything to fresh memory of just the size that it needs. */
void mote_store_repack(store *st);

/* births.c */

/* A host's arrays, seen in Mote's own axes. Any may be NULL. */
typedef struct {
    int count;
    uint32_t *id;
    float *age;
    float *slots[ATTRIBUTE_SLOTS];
    float signs[SLOT_LIFE]; /* that the components of position and velocity are multiplied by */
    const float *turn[4];   /* for births; its x, y and z have the signs of a position */
    bool has_turn;
} particle_arrays;

/* Births whose moments follow one rule: the k-th, from 0, comes when a running total reaches lead + k. */
typedef struct {
    double start, lead;
    double spacing;     /* seconds for each birth; 0 for a burst */
    double rate, slope; /* instead, when the slope is not 0: the rate at the start, and how it grows */
    double cycle_start;
    uint64_t count;
    const particle_arrays *given; /* for mote_emit */
    const trigger *trigger;       /* for children, with the parent's event */
    const event_run *events;
    const particle_event *event;
} birth_run;

/* The moment of one of a run's births, which is no later than `now`. */
static inline double moment_of_birth(const birth_run *run, uint32_t index, double now) {
    double total = run->lead + index;
    if (run->slope == 0) return MIN(run->start + total * run->spacing, now);
    double rate = sqrt(MAX(run->rate * run->rate + 2 * run->slope * total, 0));
    return clamp(run->start + 2 * total / (run->rate + rate), run->start, now);
}

/* Asks for `count` of a run's births from index `first` on, with ids from `first_id`. They must be the cohort's latest.
 * `expected` is how many more it is likely to hold soon, these included. Returns how many have found room. */
int mote_store_add_births(cohort *c, const birth_run *run, uint32_t first, int count, uint32_t first_id, int expected);

/* The same, for all the births of a steady rate. The cohort must hold particles, and have no other births in this part.
 */
int mote_store_add_flow(cohort *c, const birth_run *run, uint32_t first_id);

/* Makes the births that have been asked for, and takes the newborns through the rest of the part. */
void mote_stores_give_birth(workshop *shop);

/* step.c */

/* Both ask for particles to be taken through the part that their instance has open: one cohort's, or those of all the
 * cohorts whose instances are stepping. */
void mote_store_add_step(cohort *c);
void mote_store_add_steps(store *st);

/* Takes the steps that have been asked for, and removes the dead. */
void mote_stores_step(workshop *shop);

/* Works out which trail samples fall in the part that has just been opened. `length` is that of the longest trail. */
void mote_store_plan_trails(cohort *c, float length);

/* removal.c. None of the cohort's births may be waiting to be made. */

/* Removes `count` of the living, evenly among them, with their trails and with no events. */
void mote_store_thin(cohort *c, int count);

/* Ends the lives of the oldest at the instance's clock. The cohort must have taken its part of the step. */
void mote_store_end_oldest(cohort *c, int count);

/* followers.c */

/* For an emitter that follows its parents, which have a cohort for each trigger and have finished the part. Call it
 * before its particles take their step, and again once its births have been made. */
void mote_store_follow(cohort *c, const cohort *const *parents, bool are_newborn);

/* adoption.c */

/* Copies the living of a cohort into an empty one of an edited emitter, whose instance has the same clock. Returns
 * false, and copies none, if they lack something that it needs. */
bool mote_store_adopt(cohort *c, cohort *from);

/* flight.c */

/* Call it when the instance's pose or parameters have changed. It drops the early births, ends a free flight whose
 * acceleration is no longer the same, and starts one for a cohort that is empty. */
void mote_store_review(cohort *c);

/* arrays.c. Particles come in order of birth. */

/* Returns how many it has filled. */
int mote_store_read(const cohort *c, const particle_arrays *to, bool as_drawn);
void mote_store_write(cohort *c, const particle_arrays *from);

/* extent.c */

/* The least corner and then the greatest, in the scene. */
typedef struct {
    float corners[6];
} scene_box;

#define EMPTY_BOX ((scene_box){{INFINITY, INFINITY, INFINITY, -INFINITY, -INFINITY, -INFINITY}})

/* Widens a box to hold all that the cohort draws. After each span it asks `is_enough`, if given, and returns true as
 * soon as that does. */
bool mote_store_enclose(const cohort *c, scene_box *box, bool (*is_enough)(const void *context, const scene_box *box),
                        const void *context);

#endif
