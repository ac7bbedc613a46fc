/* The wrappings of an embedded image: base64 and gzip. */
#ifndef MOTE_IMPORT_PACKING_H
#define MOTE_IMPORT_PACKING_H

#include "import/importer.h"

/* Appends the bytes as base64. */
bool mote_append_base64(mote_importer *importer, const mote_bytes *bytes, mote_bytes *text);

/* Decodes a data: URI, and then gzip or zlib if either is there, into an empty `bytes`. A failure is told in `problem`
 * alone, since the import can go on without the image. */
mote_status mote_decode_embedded(const mote_allocator *allocator, const char *uri, mote_bytes *bytes,
                                 mote_error *problem);

#endif
