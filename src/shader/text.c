#include "shader/text.h"

#include "base/decimal.h"

#include <float.h>
#include <math.h>

/* Room for `size` more bytes and a terminator, or NULL. */
static char *extend(shader_text *text, size_t size) {
    enum { LEAST_ROOM = 32768 }; /* enough for most shaders */
    size_t wanted = text->bytes.count + size + 1;
    if (text->out_of_memory ||
        !array_reserve(text->allocator, &text->bytes, wanted > LEAST_ROOM ? wanted : LEAST_ROOM)) {
        text->out_of_memory = true;
        return NULL;
    }
    text->bytes.count += size;
    text->bytes.items[text->bytes.count] = 0;
    return text->bytes.items + text->bytes.count - size;
}

void mote_text_add_bytes(shader_text *text, const char *bytes, size_t size) {
    char *to = extend(text, size);
    if (to) memcpy(to, bytes, size);
}

void mote_text_add(shader_text *text, const char *string) {
    mote_text_add_bytes(text, string, strlen(string));
}

void mote_text_print(shader_text *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    char *to = extend(text, size);
    if (!to) return;
    va_start(arguments, format);
    (void)vsnprintf(to, size + 1, format, arguments);
    va_end(arguments);
}

void mote_text_free(shader_text *text) {
    array_free(text->allocator, &text->bytes);
}

shader_word mote_float_literal(float number) {
    shader_word word;
    uint32_t bits;
    memcpy(&bits, &number, sizeof bits);
    /* Nine digits of the largest float lie beyond it, and a compiler may refuse or flush the smallest. */
    if (bits == 0 || (fabsf(number) >= FLT_MIN && fabsf(number) < FLT_MAX)) {
        mote_decimal digits = mote_decimal_format(number);
        (void)snprintf(word.text, sizeof word.text, "%s%s", digits.text, strpbrk(digits.text, ".e") ? "" : ".0");
    } else {
        (void)snprintf(word.text, sizeof word.text, "wide_from_bits(%uu)", (unsigned)bits);
    }
    return word;
}
