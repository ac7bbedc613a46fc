/* The assets that src/bindings.ts has packed. */
#ifndef MOTE_WEB_BINDINGS_H
#define MOTE_WEB_BINDINGS_H

#include "mote/mote.h"

/* The result points into `names` and `data`, and may rearrange the second. Give it to free. It reports a failure. */
mote_bound_asset *unpack_bindings(int count, const char *names, float *data);

#endif
