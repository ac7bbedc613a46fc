/* Mote's core: load an effect, play it in a world, and take frames to draw. docs/guide.md introduces it.
 *
 *     mote_effect *fire = mote_effect_load("fire.mote.json", NULL, &error);
 *     mote_world *world = mote_world_create(NULL, &error);
 *     mote_play(world, fire, NULL);
 *
 *     mote_world_step(world, dt); // each frame
 *     const mote_frame *frame = mote_world_draw(world, NULL);
 *
 * The "host" is the program that uses Mote. These rules hold for the whole interface:
 * - Time is in seconds and angles are in degrees. Text is UTF-8.
 * - A function keeps no pointer that it is given, unless its comment says so.
 * - An options pointer may be NULL, and a member that is left at zero takes its default.
 * - Members named `reserved` are room for later releases: leave them zero.
 * - A struct that only the library makes, and hands out by pointer, may gain members at its end.
 * - An `error` pointer may be NULL. It is written only when the call fails.
 * - Most calls on a world take no `error`: after a failure, mote_world_error has the message.
 * - One thread at a time may use an object. Different objects may be used at once.
 * - An effect never changes, so any number of threads and worlds may share it.
 * - A callback must not call into the object that called it.
 * - The library never prints, exits or aborts.
 * - Its only global state is a count of worlds, which keeps the ids of their instances apart.
 */
#ifndef MOTE_MOTE_H
#define MOTE_MOTE_H

#include "base.h"
#include "controls.h"
#include "document.h"
#include "effect.h"
#include "frame.h"
#include "gpu.h"
#include "instance.h"
#include "light.h"
#include "particles.h"
#include "scene.h"
#include "shader.h"
#include "world.h"

#endif
