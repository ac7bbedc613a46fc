/* One picture as a file of its own: PNG if it is bytes, and EXR if it is floats. */
#ifndef MOTE_APP_BAKE_PICTURE_FILE_H
#define MOTE_APP_BAKE_PICTURE_FILE_H

#include "bitmap.h"
#include "exr_file.h"
#include "png_file.h"

enum { NOT_A_FRAME = -1 };

static inline bool write_picture(output *file, const bitmap *picture, int frame) {
    if (picture->floats.pixels) return write_exr(file, &picture->floats, frame);
    return frame == NOT_A_FRAME ? write_png(file, &picture->bytes) : write_png_frame(file, &picture->bytes, frame);
}

/* Whether `path` is a plain file that write_picture made as this frame. */
static inline bool is_written_frame(const char *path, int frame) {
    return has_extension(path, ".exr") ? is_exr_frame(path, frame) : is_png_frame(path, frame);
}

#endif
