/* Runs a mesh decoder in a child process, so that a file which makes it crash, hang or take all memory is only refused.
 *
 * The child is a fork of the caller. It sends each call of the file's `open` and `add` to the caller over a socket, so
 * the host's own functions run only in the host, on the calling thread. */
#ifndef MOTE_MEDIA_ISOLATION_H
#define MOTE_MEDIA_ISOLATION_H

#include "mote/effect.h"

/* As calling `decoder` itself, except that changes to `user` are lost. `format` names the kind of file in messages. */
bool mote_decode_in_child(mote_mesh_decoder *decoder, void *user, const mote_mesh_file *file, const char *format,
                          mote_error *error);

#endif
