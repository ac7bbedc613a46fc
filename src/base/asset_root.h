/* Where a file that an effect names lies, and whether it may be read. Effects and the importers share this rule. */
#ifndef MOTE_BASE_ASSET_ROOT_H
#define MOTE_BASE_ASSET_ROOT_H

#include "base/system.h"

typedef struct {
    const char *start; /* the folder that relative paths start from; "" is the working folder */
    const char *root;  /* the folder that they must stay under; with NULL, none may be read */
    bool by_text;      /* a host's reader may serve an archive or a network, so there are no links to follow */
} mote_asset_root;

typedef struct {
    char shown[PATH_SIZE]; /* for messages, and to watch */
    char real[PATH_SIZE];  /* to read; the same for every spelling of one file */
} mote_location;

/* Fails unless `source` lies under the root. The answer does not depend on which files exist. */
bool mote_locate(mote_asset_root where, const char *source, mote_location *location, mote_error *error);

/* Writes the folder of the file that an effect came from, and returns it as the effect's default root. Text that came
 * from no file has no folder of its own, so then it returns NULL, unless a host's reader decides what can be read. */
const char *mote_own_folder(const char *file, bool by_text, char folder[PATH_SIZE]);

#endif
