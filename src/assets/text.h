/* What the readers of assets that are text share. */
#ifndef MOTE_ASSETS_TEXT_H
#define MOTE_ASSETS_TEXT_H

#include <stdbool.h>
#include <stddef.h>

/* Drops a byte-order mark, and returns the new size. Only ASCII has a meaning, so a UTF-16 text keeps one byte for each
 * character. */
size_t mote_narrow_text(char *text, size_t size);

/* Whether all `length` bytes are one number that a float can hold. */
bool mote_parse_float(const char *text, size_t length, double *number);

#endif
