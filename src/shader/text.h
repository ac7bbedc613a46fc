/* The text of a shader, as it is put together. */
#ifndef MOTE_SHADER_TEXT_BUFFER_H
#define MOTE_SHADER_TEXT_BUFFER_H

#include "base/error.h"
#include "base/memory.h"

/* Set `allocator` and leave the rest zero. Nothing that adds to it fails: look at `out_of_memory` at the end. */
typedef struct {
    const mote_allocator *allocator;
    ARRAY(char) bytes; /* a terminator follows them */
    bool out_of_memory;
} shader_text;

void mote_text_add_bytes(shader_text *text, const char *bytes, size_t size);
void mote_text_add(shader_text *text, const char *string);

/* As printf. Give a float as mote_float_literal(x).text, since the locale would choose its decimal point. */
PRINTF_LIKE(2) void mote_text_print(shader_text *text, const char *format, ...);

static inline const char *text_string(const shader_text *text) {
    return text->bytes.items ? text->bytes.items : "";
}

void mote_text_free(shader_text *text);

/* A short expression or name. */
typedef struct {
    char text[40];
} shader_word;

/* Gives exactly this number. One that is not finite needs wide_from_bits of wide.glsl. */
shader_word mote_float_literal(float number);

#endif
