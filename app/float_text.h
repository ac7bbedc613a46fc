/* Printing floats exactly, many times faster than printf. */
#ifndef MOTE_APP_FLOAT_TEXT_H
#define MOTE_APP_FLOAT_TEXT_H

#include <stdint.h>

enum { LONGEST_FLOAT_TEXT = 24 };

/* Each writes no terminator, and returns the end of its text. */

/* With as few digits as read back to the same float; very large and very small ones take nine, and an exponent. */
char *put_float(char *text, float value);

char *put_whole(char *text, uint32_t value);

#endif
