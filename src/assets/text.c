#include "assets/text.h"

#include "base/decimal.h"

#include <float.h>

bool mote_parse_float(const char *text, size_t length, double *number) {
    size_t sign = length && (text[0] == '-' || text[0] == '+');
    if (length == sign || mote_decimal_parse(text + sign, length - sign, number) != length - sign) return false;
    if (*number > FLT_MAX) return false;
    if (text[0] == '-') *number = 0 - *number;
    return true;
}
