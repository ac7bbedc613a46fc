/* What a game changes while effects play: how each instance shows, how much it may cost, and which effect it plays.
 *
 *     mote_controls controls = mote_default_controls();
 *     controls.priority = 1;
 *     controls.tint[1] = controls.tint[2] = 0.2F;
 *     mote_play(world, sparks, &(mote_play_options){.controls = &controls});
 */
#ifndef MOTE_CONTROLS_H
#define MOTE_CONTROLS_H

#include "instance.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Zero is a real value here, so start from mote_default_controls or mote_get_controls. */
typedef struct mote_controls {
    float tint[3], opacity; /* multiply those of all that it draws, from 0 to 1; 1 */
    bool hidden;            /* it plays, and is not drawn */

    float quality; /* multiplies the world's: see mote_world_set_quality; 1 */

    /* Its quality falls evenly to nothing between these distances from the world's camera. Never, if `thin_to` is 0. */
    float thin_from, thin_to;

    /* Once frames have left it out for this many seconds, it pauses until one shows it. Never, if this is 0. An
     * instance that would end by itself, or that follows the camera, stays awake. */
    float sleep_after;

    /* When the budget is short, births take their room from instances of a lower priority, and then from those of
     * the same priority that hold much more of it; 0 */
    int priority;

    uint32_t groups; /* a bit for each group that it is in: see mote_world_set_paused_groups; 1 */
    uint32_t reserved[5];
} mote_controls;

MOTE_API mote_controls mote_default_controls(void);

/* The defaults, for an instance that has ended. */
MOTE_API mote_controls mote_get_controls(const mote_world *world, mote_instance instance);
MOTE_API mote_status mote_set_controls(mote_world *world, mote_instance instance, const mote_controls *controls);

/* For one emitter of one instance. */
typedef struct mote_emitter_controls {
    const char *name;

    /* It makes no births but those of mote_emit. Its particles live out their lives; those of its bursts that can never
     * die go at the next step, and come back when it is switched on. */
    bool off;

    unsigned events; /* mote_event_type flags, beyond those that the play options ask of every emitter */
    uint32_t reserved[4];
} mote_emitter_controls;

/* The first fills in the rest from the name. */
MOTE_API mote_status mote_get_emitter(mote_world *world, mote_instance instance, mote_emitter_controls *controls);
MOTE_API mote_status mote_set_emitter(mote_world *world, mote_instance instance, const mote_emitter_controls *controls);

/* As mote_stop, but it also fades evenly to nothing over `seconds` of its own clock, and then ends. */
MOTE_API mote_status mote_fade_out(mote_world *world, mote_instance instance, float seconds);

/* Starts its emission again from the beginning, and undoes a stop or a fade. Its clock and its particles go on, except
 * that bursts of particles that can never die are replaced. To start with nothing, seek to 0. */
MOTE_API mote_status mote_restart(mote_world *world, mote_instance instance);

/* Pauses the instances that are in any of these groups, now or later, and lets the others go on; 0 to begin with. */
MOTE_API mote_status mote_world_set_paused_groups(mote_world *world, uint32_t groups);

/* Kills every instance. The world keeps its camera and its other settings. */
MOTE_API void mote_world_clear(mote_world *world);

/* Returns how many instances are playing, and writes the ids of the first `capacity`, in the order of play. */
MOTE_API int mote_world_instances(const mote_world *world, mote_instance *instances, int capacity);

/* One emitter of an effect, summed over the instances that play it. */
typedef struct mote_emitter_cost {
    const mote_effect *effect;
    int emitter; /* its index in the effect */
    int instances, particles;
    int budget;          /* how much of it they take, trail points included */
    size_t bytes;        /* of the particles, without spare memory */
    uint64_t operations; /* the arithmetic that steps and draws them once: a guide to time, which no clock disturbs */
    uint64_t reserved[4];
} mote_emitter_cost;

/* Returns how many emitters are playing, and writes the first `capacity`. Effects come in the order of their oldest
 * instances. */
MOTE_API int mote_world_costs(mote_world *world, mote_emitter_cost *costs, int capacity);

/* Has every instance of `effect` play `edited` from now on. Each keeps its id, place, clock and controls. Parameters
 * and emitters are matched by name, and a parameter that was at its old default takes the new one. Particles are kept,
 * unless the edit needs something of their birth that they did not store. If memory runs out, the instances that have
 * not been changed play on as they were. */
MOTE_API mote_status mote_world_reload(mote_world *world, const mote_effect *effect, mote_effect *edited);

#ifdef __cplusplus
}
#endif

#endif
