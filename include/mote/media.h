/* Image and mesh files, through the usual libraries. Link mote::media.
 * Any number of threads may call these at once. Their working memory comes from malloc, as those libraries' does. */
#ifndef MOTE_MEDIA_H
#define MOTE_MEDIA_H

#include "effect.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A mote_image_decoder: set it as `decode_image` in mote_effect_options. It reads PNG, JPEG, TIFF, WebP, TGA, BMP, GIF,
 * Radiance HDR, Photoshop, DDS and OpenEXR, and tells them apart by their first bytes. The last three need FFmpeg's
 * libavcodec, which is loaded when one of them is first met.
 *
 * While image->pixels is NULL it only sets the width and height. Given room for that many pixels, it fills them. It
 * refuses a damaged file, and one over 16,384 pixels wide or high. Radiance HDR and OpenEXR lose range and precision
 * in 8 bits, so for those it succeeds and leaves a warning in `error`. `user` is ignored. */
MOTE_API bool mote_image_decode(void *user, const void *bytes, size_t size, mote_image *image, mote_error *error);

/* A mote_heights_decoder for the same formats: set it as `decode_heights`. Integers of up to 16 bits become 0 to 1, and
 * floats stay as they are. */
MOTE_API bool mote_heights_decode(void *user, const void *bytes, size_t size, float *heights, int width, int height,
                                  mote_error *error);

/* A mote_mesh_decoder for glTF, GLB, FBX, PLY and STL: set it as `decode_mesh`. The mesh is all the file's triangles,
 * where its scene puts them, with y up, and in metres if the file has units. `user` is ignored.
 *
 * It loads Assimp when it is first called. Assimp can crash or hang on a damaged file, so each call runs it in a child
 * process, made with fork, and waits for that. The file's `open` and `add` still run on the calling thread. Where there
 * is no fork, as on Windows, it fails with MOTE_ERROR_UNSUPPORTED. */
MOTE_API bool mote_mesh_decode(void *user, const mote_mesh_file *file, mote_error *error);

/* Takes the next bytes of a file, which last until it returns. False stops the writing. */
typedef bool mote_byte_sink(void *user, const void *bytes, size_t size);

/* Writes an 8-bit RGBA PNG that holds exactly these pixels. A sink that refuses gives MOTE_ERROR_FILE. */
MOTE_API mote_status mote_png_encode(const mote_image *image, mote_byte_sink *sink, void *user, mote_error *error);

#ifdef __cplusplus
}
#endif

#endif
