#include "base/color.h"

#include "mote/base.h"

#include <string.h>

static int hex_digit(char c) {
    if (c >= '0' && c <= '9') return c - '0';
    if (c >= 'a' && c <= 'f') return c - 'a' + 10;
    if (c >= 'A' && c <= 'F') return c - 'A' + 10;
    return -1;
}

bool mote_color_parse_alpha(const char *text, float color[3], float *alpha) {
    if (!text || !color || text[0] != '#') return false;
    size_t length = strlen(++text), digits = length > 4 ? 2 : 1;
    if (length != 3 * digits && !(alpha && length == 4 * digits)) return false;
    for (size_t i = 0; i < length; i++) {
        if (hex_digit(text[i]) < 0) return false;
    }
    for (size_t channel = 0; *text && channel < (alpha ? 4 : 3); channel++, text += digits) {
        float *to = channel < 3 ? &color[channel] : alpha;
        *to = (float)(hex_digit(text[0]) * 16 + hex_digit(text[digits - 1])) / 255;
    }
    return true;
}

bool mote_color_parse(const char *text, float color[3]) {
    return mote_color_parse_alpha(text, color, NULL);
}
