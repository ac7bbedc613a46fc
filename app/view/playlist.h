/* Which effect is shown: the one on the command line or a bundled one, loaded again whenever its files change. */
#ifndef MOTE_APP_VIEW_PLAYLIST_H
#define MOTE_APP_VIEW_PLAYLIST_H

#include "playback.h"
#include "watch.h"

/* It must not move in memory. */
typedef struct {
    const options *typed;
    options others; /* for the other effects, which --set, --param and --time are not about */
    const char *other_name;
    int position, home, length; /* among the bundled effects; `home`, the typed one's, follows them if it is a file */

    uint64_t loaded, seen; /* hashes of the files, as they were loaded and as they were last seen */
} playlist;

bool playlist_open(playlist *self, const options *given, playback *playing);

/* Goes so many effects on, or back. */
void playlist_move(playlist *self, int steps, playback *playing);

void playlist_reload(playlist *self, playback *playing);

/* Whether the files have changed, and have then stayed as they are since the call before. */
bool playlist_was_saved(playlist *self, const playback *playing);

/* The name of the effect that is playing, without a folder. */
const char *playlist_name(const playback *playing);

#endif
