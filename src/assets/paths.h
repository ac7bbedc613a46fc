/* Where a texture or mesh lies, and whether it may. */
#ifndef MOTE_ASSETS_PATHS_H
#define MOTE_ASSETS_PATHS_H

#include "assets/assets.h"
#include "base/system.h"

typedef struct {
    char path[PATH_SIZE];     /* to read, and to show */
    char identity[PATH_SIZE]; /* the same for every spelling of one file */
} mote_location;

/* Fails unless the source lies under the asset root. A host's reader may serve an archive or a network, so its paths
 * are judged by their text alone. */
bool mote_assets_locate(const mote_assets *assets, const char *source, mote_location *location, mote_error *error);

#endif
