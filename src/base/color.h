/* Colours as text. */
#ifndef MOTE_BASE_COLOR_H
#define MOTE_BASE_COLOR_H

#include <stdbool.h>

/* As mote_color_parse, but it also reads "#rgba" and "#rrggbbaa". Without those digits, the alpha is left as it is. */
bool mote_color_parse_alpha(const char *text, float color[3], float *alpha);

#endif
