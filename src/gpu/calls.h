/* The operations that are too large for a program to spell out, as a compute shader makes them. */
#ifndef MOTE_GPU_CALLS_H
#define MOTE_GPU_CALLS_H

#include "gpu/device.h"
#include "shader/print.h"

/* Why the GPU cannot make a call in this world, or NULL. */
const char *mote_gpu_call_fault(const mote_world *world, const call *c);

/* Whether it needs the shaders for terrains and bodies. */
bool mote_gpu_reads_scene(const program *p);

/* Adds the call's statements. In them, `given` is the address that the next function returns. */
void mote_gpu_print_call(shader_text *text, const program *p, const call *c);

/* Adds to the jobs what it needs beyond its arguments. The machine holds its program's uniforms. */
uint32_t mote_gpu_put_call(device *dev, const machine *m, const call *c);

#endif
