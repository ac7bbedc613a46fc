/* Decimal numbers, read and written alike in every locale and on every machine. */
#ifndef MOTE_BASE_DECIMAL_H
#define MOTE_BASE_DECIMAL_H

#include <stddef.h>

/* Reads an unsigned number, such as "12", ".5", "5." or "1e-3", to the nearest double. Returns how many of the
 * `size` bytes it used: 0 if no number starts there. */
size_t mote_decimal_parse(const char *text, size_t size, double *value);

typedef struct {
    char text[32];
} mote_decimal;

/* For messages and the schema: at most 9 significant digits, as "0.5", "100000000" or "1e+12". */
mote_decimal mote_decimal_format(double value);

#endif
