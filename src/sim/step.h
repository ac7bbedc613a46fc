/* The pieces of a step. advance.c calls them in order, for parents before their children. */
#ifndef MOTE_SIM_STEP_H
#define MOTE_SIM_STEP_H

#include "sim/workers.h"

/* The events of an emitter's particles that anybody wants. */
static inline unsigned wanted_events(const mote_world *world, const instance *owner, const emitter *rules) {
    return rules->listened | (world->is_replaying ? 0 : owner->saved.events);
}

/* events.c. Each works on the page that the worker has bound, and logs what it finds among `lanes`. */

void mote_log_births(worker *w, instance *owner, emitter_state *state);
void mote_log_motion(worker *w, instance *owner, emitter_state *state, const lane_set *lanes); /* just after a move */
void mote_log_deaths(worker *w, instance *owner, emitter_state *state, const lane_set *lanes);

/* Gives each emitter its range of the log's events from `first` on, and passes on those that the host asked for. */
void mote_publish_events(mote_world *world, size_t first, int range);

/* With its index there, this gives a child the key to its random numbers. */
uint32_t mote_child_seed(const emitter_state *child, const trigger *from, const particle_event *event);

/* Copies what a child can read of an event's particle into the worker's `parent`. */
void mote_load_parent(worker *w, const emitter *child, const trigger *from, const particle_event *event);

/* motion.c */

/* Moves the bound page's particles through the step. Newborns move for as long as they have lived. */
void mote_move_particles(worker *w, instance *owner, emitter_state *state, const lane_set *alive, bool are_newborn);

/* Finds the page's dead, and closes their holes once there are enough. */
void mote_reap_page(worker *w, instance *owner, emitter_state *state, page *of);

/* Counts an emitter's particles again, from its pages. */
void mote_recount(mote_world *world, emitter_state *state);

/* Ends free flight, as of the clock in the instance's inputs. */
void mote_land(mote_world *world, instance *owner, emitter_state *state);

/* Lands an emitter whose acceleration has changed, and lets an empty one take off again. */
void mote_review_flight(mote_world *world, instance *owner, emitter_state *state);

/* Works out which trail samples fall in this step. */
void mote_plan_samples(mote_world *world, const instance *owner, emitter_state *state);
trail_history mote_trail_history(const instance *owner, const emitter_state *state);

/* schedule.c: both add to the world's runs. */

void mote_schedule_own(mote_world *world, instance *owner, emitter_state *state);
void mote_schedule_children(mote_world *world, instance *owner, emitter_state *state);
bool mote_can_still_emit(mote_world *world, const instance *owner, const emitter *rules);

/* grant.c: numbers the births of the runs from `first_run` on, drops those that do not fit, and finds the rest their
 * places, as the world's pieces and birth jobs. */
void mote_grant_births(mote_world *world, instance *owner, emitter_state *state, size_t first_run);

int mote_room_for_births(mote_world *world, const instance *owner, const emitter_state *state);

/* births.c: a work_function over the world's birth jobs. */
void mote_give_birth(worker *w, void *context, size_t first, size_t count);

/* writes.c: stores the host's arrays, from `first` on, in the bound page's `lanes`. Returns how many it used. */
int mote_write_lanes(worker *w, instance *owner, emitter_state *state, const lane_set *lanes,
                     const mote_particles *given, int first, bool are_newborn);

/* advance.c */

/* Makes an instance active, with a part of no length open at its clock. */
void mote_open_instant(mote_world *world, instance *owner);

/* Takes the world's active instances through the parts that they have open. */
void mote_advance(mote_world *world);

/* Empties an instance, and plays it from its seed to the end of its prewarm. */
void mote_start_instance(mote_world *world, instance *owner);

/* Plays one instance on to a moment of its clock, in steps of 1/60 s. */
void mote_replay(mote_world *world, instance *owner, double until);

/* Takes every instance through a step of the world. Those that are done are ended. */
void mote_step_instances(mote_world *world, double dt);

/* slots.c: the slots that instances live in. */

/* A slot that holds the effect, with its arrays sized and nothing else set; NULL if memory has run out. */
instance *mote_take_slot(mote_world *world, mote_effect *effect);
bool mote_fill_slot(mote_world *world, instance *slot, mote_effect *effect);
void mote_clear_particles(mote_world *world, instance *owner);
void mote_end_instance(mote_world *world, instance *owner);
void mote_sweep_slots(mote_world *world); /* frees the slots of those that have ended */
void mote_free_slots(mote_world *world, instance *slots, size_t count);

#endif
