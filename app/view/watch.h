/* Noticing that an effect's files were saved. It polls, which also sees files that are replaced or on a network. */
#ifndef MOTE_APP_VIEW_WATCH_H
#define MOTE_APP_VIEW_WATCH_H

#include "source.h"

typedef struct {
    uint64_t text, assets;
} file_stamp;

/* Changes whenever a file of the source does. With `folder`, also when a file appears beside the effect's own. */
file_stamp watch_stamp(const source *watched, bool folder);

#endif
