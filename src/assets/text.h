/* What the readers of assets that are text share. */
#ifndef MOTE_ASSETS_TEXT_H
#define MOTE_ASSETS_TEXT_H

#include <stdbool.h>
#include <stddef.h>

/* Whether all `length` bytes are one number that a float can hold. */
bool mote_parse_float(const char *text, size_t length, double *number);

#endif
