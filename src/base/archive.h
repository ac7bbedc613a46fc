/* Plain data on its way to or from a run of bytes. One function then describes a layout for measuring it, writing it
 * and reading it. */
#ifndef MOTE_BASE_ARCHIVE_H
#define MOTE_BASE_ARCHIVE_H

#include "mote/base.h"

#include <string.h>

/* Set `to` to write, `from` and `size` to read, or neither to measure. After a fault, nothing more is read. */
typedef struct {
    char *to;
    const char *from;
    size_t size, at;
    mote_status status;
    const char *fault;
} archive;

/* Each of these yields whether all is still well. */

static inline bool archive_require(archive *a, bool holds, mote_status status, const char *fault) {
    if (!holds && !a->fault) a->status = status, a->fault = fault;
    return holds && !a->fault;
}

static inline bool archive_is_sound(archive *a, bool holds) {
    return archive_require(a, holds, MOTE_ERROR_INPUT, "the snapshot is damaged");
}

static inline bool archive_has_memory(archive *a, bool holds) {
    return archive_require(a, holds, MOTE_ERROR_MEMORY, "out of memory");
}

static inline bool archive_bytes(archive *a, void *data, size_t size) {
    if (a->from && !archive_is_sound(a, size <= a->size - a->at)) return false;
    if (size && a->from) memcpy(data, a->from + a->at, size);
    if (size && a->to) memcpy(a->to + a->at, data, size);
    a->at += size;
    return true;
}

/* For a variable or a member that has no padding. */
#define archive_value(a, value) archive_bytes(a, &(value), sizeof(value))

static inline void archive_flag(archive *a, bool *flag) {
    unsigned char byte = *flag;
    if (archive_value(a, byte) && a->from) *flag = byte != 0;
}

#endif
