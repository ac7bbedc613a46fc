/* Mote's core: load an effect, play it in a world, and take frames to draw.
 *
 *     text -> document -> effect -> instances in a world -> frame -> a renderer
 *
 * Rules that hold for the whole interface:
 * - Time is in seconds and angles are in degrees. Text is UTF-8.
 * - A function keeps no pointer that it is given, unless its comment says so.
 * - An options pointer may be NULL, and a member left at zero takes its default.
 *   Members named `reserved` are room to grow: leave them zero. A struct that only the library
 *   makes, and hands out by pointer, may instead gain members at its end.
 * - An `error` pointer may be NULL. It is written only when the call fails.
 * - One thread at a time may use an object. Different objects may be used at once, and an effect,
 *   which never changes, may be shared by any number of threads and worlds.
 * - A callback must not call into the object that called it.
 * - The library never prints, exits or aborts. Its only global state is a count of the worlds that
 *   it has made, which keeps their ids apart.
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
