#include "assets/text.h"

#include "base/decimal.h"

#include <float.h>
#include <string.h>

size_t mote_narrow_text(char *text, size_t size) {
    if (size >= 3 && memcmp(text, "\xef\xbb\xbf", 3) == 0) memset(text, ' ', 3);
    if (size < 2 || (memcmp(text, "\xff\xfe", 2) != 0 && memcmp(text, "\xfe\xff", 2) != 0)) return size;
    size_t low = text[0] == '\xfe', length = 0;
    for (size_t i = 2; i + 1 < size; i += 2) text[length++] = (char)(text[i + 1 - low] ? '?' : text[i + low]);
    return length;
}

bool mote_parse_float(const char *text, size_t length, double *number) {
    size_t sign = length && (text[0] == '-' || text[0] == '+');
    if (length == sign || mote_decimal_parse(text + sign, length - sign, number) != length - sign) return false;
    if (*number > FLT_MAX) return false;
    if (text[0] == '-') *number = 0 - *number;
    return true;
}
