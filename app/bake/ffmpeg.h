/* The ffmpeg program, started without a shell and fed through a pipe. Its own errors go to standard error. */
#ifndef MOTE_APP_BAKE_FFMPEG_H
#define MOTE_APP_BAKE_FFMPEG_H

#include "interrupt.h"

#include <stddef.h>
#include <sys/types.h>

/* It must stay where it is while it runs. All zero is one that does not run. */
typedef struct {
    pid_t process;
    int pipe;
    const char *target; /* for messages */
    undo ending;
} ffmpeg;

/* `arguments` start with the program's name and end with NULL. */
bool ffmpeg_start(ffmpeg *self, const char *target, const char *const *arguments);

bool ffmpeg_write(ffmpeg *self, const void *bytes, size_t size);

/* Ends its input, and waits for it to succeed. */
bool ffmpeg_finish(ffmpeg *self);

/* Ends it at once, if it still runs. */
void ffmpeg_abandon(ffmpeg *self);

#endif
