/* The compute shaders that a device has compiled. It holds the effects that they are for, so that one which is played
 * again and again is compiled once. */
#ifndef MOTE_GPU_SHADERS_H
#define MOTE_GPU_SHADERS_H

#include "gpu/device.h"
#include "gpu/sources.h"

/* Compiles the chores, or fails. */
void mote_gpu_compile_chores(device *dev);

/* Compiles what an effect's instances need first, or with `is_thorough`, all that steps and frames can need. `stores`
 * are the effect's. On failure it fills `error`, and the device is none the worse. */
bool mote_gpu_compile_effect(device *dev, mote_effect *effect, const store *stores, unsigned told, bool is_thorough,
                             mote_error *error);

/* For an effect that has been through that. One that is compiled only now, and is refused, fails the device. */
uint32_t mote_gpu_shader(device *dev, const store *st, shader_choice choice);

/* Lets go of the effects that the host has done with, or of all of them and the chores. */
void mote_gpu_forget_shaders(device *dev, bool all);

#endif
