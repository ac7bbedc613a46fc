/* Writing a PNG. A frame of a sequence carries its number inside, so that it can be told from any other picture. */
#ifndef MOTE_APP_PNG_FILE_H
#define MOTE_APP_PNG_FILE_H

#include "mote/base.h"
#include "output.h"

/* Both write and flush. */
bool write_png(output *file, const mote_image *picture);
bool write_png_frame(output *file, const mote_image *picture, int frame);

/* Whether `path` is a plain file that write_png_frame made as this frame. */
bool is_png_frame(const char *path, int frame);

#endif
