/* What a game changes while effects play: how an instance looks, how much it may cost, and which effect it plays. See
 * docs/controls.md.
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

/* Unlike in options, zero here does not mean the default: an opacity of 0 is invisible. So always start from
 * mote_default_controls or mote_get_controls. */
typedef struct mote_controls {
    float tint[3], opacity; /* multiply the colour and opacity of all that it draws, from 0 to 1; default 1 */
    bool hidden;            /* it keeps playing, but is not drawn */

    float quality; /* multiplies the world's quality (see mote_world_set_quality); default 1 */

    /* Its quality falls evenly to 0 between these distances from the world's camera. A `thin_to` of 0 turns this
     * off. */
    float thin_from, thin_to;

    /* After this many seconds out of view, it pauses until it is in view again. 0 turns this off. An instance that
     * would end by itself, or that follows the camera, never sleeps. */
    float sleep_after;

    /* When the world's budget is full, its births take room from instances of a lower priority, and then from much
     * larger instances of the same priority. The default is 0. */
    int priority;

    uint32_t groups; /* a bit for each group that it is in (see mote_world_set_paused_groups); default 1 */
    uint32_t reserved[5];
} mote_controls;

MOTE_API mote_controls mote_default_controls(void);

/* Returns the defaults if the instance has ended. */
MOTE_API mote_controls mote_get_controls(const mote_world *world, mote_instance instance);
MOTE_API mote_status mote_set_controls(mote_world *world, mote_instance instance, const mote_controls *controls);

/* The controls of one emitter, in one instance. */
typedef struct mote_emitter_controls {
    const char *name;

    /* While it is off, only mote_emit makes births, and its particles live out their lives. Particles from a burst that
     * can never die, such as a campfire's logs, are removed at the next step. They come back when it is switched on. */
    bool off;

    unsigned events; /* mote_event_type flags, added to those of the play options */
    uint32_t reserved[4];
} mote_emitter_controls;

/* Both find the emitter by controls->name. To change one member and keep the others, get them first:
 *
 *     mote_emitter_controls smoke = {.name = "smoke"};
 *     mote_get_emitter(world, fire, &smoke);
 *     smoke.off = true;
 *     mote_set_emitter(world, fire, &smoke);
 */
MOTE_API mote_status mote_get_emitter(mote_world *world, mote_instance instance, mote_emitter_controls *controls);
MOTE_API mote_status mote_set_emitter(mote_world *world, mote_instance instance, const mote_emitter_controls *controls);

/* Stops the instance as mote_stop does, fades it evenly to nothing over `seconds` of its own clock, and then ends
 * it. */
MOTE_API mote_status mote_fade_out(mote_world *world, mote_instance instance, float seconds);

/* Starts the instance's emission again from the beginning, and undoes a stop or a fade. Its clock runs on and its
 * particles stay, except that bursts of particles that can never die are replaced. To start with no particles, call
 * mote_seek with a time of 0. */
MOTE_API mote_status mote_restart(mote_world *world, mote_instance instance);

/* Pauses every instance that is in one of these groups, including any that are played later. All other groups play. At
 * first no group is paused. */
MOTE_API mote_status mote_world_set_paused_groups(mote_world *world, uint32_t groups);

/* Kills every instance. The world keeps its camera, its bodies and its other settings. */
MOTE_API void mote_world_clear(mote_world *world);

/* Returns how many instances are playing, and writes the ids of up to `capacity` of them, oldest first. */
MOTE_API int mote_world_instances(const mote_world *world, mote_instance *instances, int capacity);

/* What one emitter of an effect costs, summed over the instances that play it. */
typedef struct mote_emitter_cost {
    const mote_effect *effect;
    int emitter; /* its index in the effect */
    int instances, particles;
    int budget;          /* how much of the world's budget its particles take, trail points included */
    size_t bytes;        /* held for its particles, without spare memory */
    uint64_t operations; /* the arithmetic to step and draw them once; use it to rank emitters by time */
    uint64_t reserved[4];
} mote_emitter_cost;

/* Returns how many emitters are playing, and writes up to `capacity` of their costs. The effect with the oldest
 * instance comes first. */
MOTE_API int mote_world_costs(mote_world *world, mote_emitter_cost *costs, int capacity);

/* Makes every instance of `effect` play `edited` from now on. Each keeps its id, place, clock and controls. Parameters
 * and emitters are matched by name, and a parameter that was at its old default takes the new one. Living particles are
 * kept, unless the edit reads something that they did not store, such as a new variable.
 *
 * If memory runs out part of the way, the remaining instances go on playing `effect`. */
MOTE_API mote_status mote_world_reload(mote_world *world, const mote_effect *effect, mote_effect *edited);

#ifdef __cplusplus
}
#endif

#endif
