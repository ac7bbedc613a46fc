/* A file carried inside the effect, as RFC 2397 has it. */
#ifndef MOTE_BASE_DATA_URI_H
#define MOTE_BASE_DATA_URI_H

#include "mote/base.h"

/* The bytes of a "data:" URI, in base64 or percent-encoded. Free them with mote_free. */
void *mote_data_uri_decode(const char *uri, const mote_allocator *allocator, size_t *size, mote_error *error);

#endif
