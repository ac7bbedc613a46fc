/* The machine's own files. WebAssembly has none. */
#ifndef MOTE_BASE_SYSTEM_H
#define MOTE_BASE_SYSTEM_H

#include "mote/effect.h"

enum { PATH_SIZE = 4096 };

/* A mote_file_reader. */
bool mote_system_read(void *user, const char *path, void *bytes, size_t *size, mote_error *error);

/* The absolute path, with symbolic links followed where the platform can. False if it leads nowhere. */
bool mote_system_resolve(const char *path, char resolved[PATH_SIZE]);

#endif
