/* Writing an OpenEXR picture: R, G, B and A in 32-bit floats, compressed without loss. As with PNG, a frame of a
 * sequence carries its number inside. */
#ifndef MOTE_APP_EXR_FILE_H
#define MOTE_APP_EXR_FILE_H

#include "mote/base.h"
#include "output.h"

/* Writes and flushes. `frame` is negative for a still. */
bool write_exr(output *file, const mote_float_image *picture, int frame);

/* Whether `path` is a plain file that write_exr made as this frame. */
bool is_exr_frame(const char *path, int frame);

#endif
