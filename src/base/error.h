/* Filling in a mote_error. Inline, so that the optional libraries share it without the core exporting it.
 * Never format a float with printf here: the locale would choose its decimal point. */
#ifndef MOTE_BASE_ERROR_H
#define MOTE_BASE_ERROR_H

#include "mote/base.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#if defined(__GNUC__) && !defined(_WIN32)
#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))
#else
#define PRINTF_LIKE(format_index)
#endif

/* Where a problem is. With no `file` the message has no prefix; with no `line` it names the file alone. */
typedef struct {
    const char *file;
    int line, column;
} mote_place;

/* What stands for the file when a text came from none. */
#define UNNAMED_TEXT "<text>"

/* A status of MOTE_OK makes a warning. */
static inline void mote_error_format(mote_error *error, mote_status status, mote_place place, const char *format,
                                     va_list arguments) {
    enum { LONGEST_NAME = 500 };
    if (!error) return;
    const char *severity = status == MOTE_OK ? "warning" : "error";
    int cause = 0;
    if (place.file) {
        size_t length = strlen(place.file);
        const char *file = place.file + (length > LONGEST_NAME ? length - LONGEST_NAME : 0);
        cause = place.line ? snprintf(error->message, sizeof error->message, "%s:%d:%d: %s: ", file, place.line,
                                      place.column, severity)
                           : snprintf(error->message, sizeof error->message, "%s: %s: ", file, severity);
    }
    (void)vsnprintf(error->message + cause, sizeof error->message - (size_t)cause, format, arguments);
    error->status = status;
    error->line = place.line;
    error->column = place.column;
    error->cause = cause;
}

/* Both return `status`. */
PRINTF_LIKE(4)
static inline mote_status mote_fail_at(mote_error *error, mote_status status, mote_place place, const char *format,
                                       ...) {
    va_list arguments;
    va_start(arguments, format);
    mote_error_format(error, status, place, format, arguments);
    va_end(arguments);
    return status;
}

#define mote_fail(error, status, ...) mote_fail_at(error, status, (mote_place){NULL, 0, 0}, __VA_ARGS__)

/* A `reserved` member can be given a meaning later only if nobody has come to rely on leaving rubbish in it. */
static inline bool mote_is_clear(const void *bytes, size_t size) {
    const unsigned char *at = bytes;
    while (size > 0 && !at[size - 1]) size--;
    return size == 0;
}

#define IS_CLEAR(reserved) mote_is_clear(reserved, sizeof(reserved))
#define RESERVED_FAULT "a member named `reserved` is not zero; clear the whole struct before filling it"

static inline mote_status mote_fail_memory(mote_error *error) {
    mote_fail(error, MOTE_ERROR_MEMORY, "out of memory");
    return MOTE_ERROR_MEMORY;
}

#endif
