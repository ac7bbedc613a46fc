#include "base/unicode.h"

uint32_t mote_utf8_read(const char **at) {
    uint32_t character = (unsigned char)*(*at)++;
    if (character < 0x80) return character;
    if (character < 0xc0 || character > 0xf4) return BAD_CHARACTER;
    size_t size = 2U + (character >= 0xe0) + (character >= 0xf0);
    character &= 0x7fU >> size;
    for (size_t i = 1; i < size; i++) {
        if ((**at & 0xc0) != 0x80) return BAD_CHARACTER;
        character = character << 6 | (*(*at)++ & 0x3f);
    }
    bool valid = character <= 0x10ffff && !is_surrogate(character) && mote_utf8_write(character, NULL) == size;
    return valid ? character : BAD_CHARACTER;
}

size_t mote_utf8_write(uint32_t character, char *out) {
    static const unsigned char lead[] = {0, 0, 0xc0, 0xe0, 0xf0};
    size_t size = 1U + (character >= 0x80) + (character >= 0x800) + (character >= 0x10000);
    if (!out) return size;
    for (size_t i = size - 1; i > 0; i--, character >>= 6) out[i] = (char)(0x80 | (character & 0x3f));
    out[0] = (char)(lead[size] | character);
    return size;
}

bool mote_is_space(uint32_t c) {
    if (c < 0x80) return c == ' ' || (c >= '\t' && c <= '\r');
    return c == 0xa0 || c == 0x1680 || (c >= 0x2000 && c <= 0x200a) || c == 0x2028 || c == 0x2029 || c == 0x202f ||
           c == 0x205f || c == 0x3000 || c == 0xfeff;
}

static uint32_t utf16_unit(const uint8_t *bytes, bool big_endian) {
    return (uint32_t)bytes[!big_endian] << 8 | bytes[big_endian];
}

static mote_decoded_text convert_utf16(const uint8_t *bytes, size_t size, bool big_endian, char *out) {
    size_t written = 0, at = utf16_unit(bytes, big_endian) == 0xfeff ? 2 : 0;
    while (at + 2 <= size) {
        uint32_t character = utf16_unit(bytes + at, big_endian);
        if (is_surrogate(character)) {
            character = join_surrogates(character, at + 4 <= size ? utf16_unit(bytes + at + 2, big_endian) : 0);
            if (character == BAD_CHARACTER) break;
            at += 2;
        }
        at += 2;
        written += mote_utf8_write(character, out ? out + written : NULL);
    }
    return (mote_decoded_text){out, written, at != size};
}

static bool starts_with(const uint8_t *bytes, size_t size, const char *mark) {
    return size >= strlen(mark) && memcmp(bytes, mark, strlen(mark)) == 0;
}

/* A NULL `out` only measures. */
static mote_decoded_text convert(const uint8_t *bytes, size_t size, char *out) {
    /* The texts that we read start with an ASCII character, so a zero beside it gives UTF-16 away. */
    bool big_endian = starts_with(bytes, size, "\xfe\xff") || (size >= 2 && !bytes[0]);
    mote_decoded_text text = {out};
    if (big_endian || starts_with(bytes, size, "\xff\xfe") || (size >= 2 && !bytes[1])) {
        text = convert_utf16(bytes, size, big_endian, out);
    } else {
        size_t mark = starts_with(bytes, size, "\xef\xbb\xbf") ? 3 : 0;
        text.size = size - mark;
        if (out && text.size) memcpy(out, bytes + mark, text.size);
    }
    if (out) out[text.size] = 0;
    return text;
}

mote_decoded_text mote_text_decode(const uint8_t *bytes, size_t size, const mote_allocator *allocator) {
    return convert(bytes, size, mote_allocate(allocator, convert(bytes, size, NULL).size + 1));
}

void mote_place_advance(mote_place *place, const char *at) {
    if (*at == '\n' || (*at == '\r' && at[1] != '\n')) {
        place->line++;
        place->column = 1;
    } else {
        place->column += (*at & 0xc0) != 0x80;
    }
}

mote_place mote_text_place(const char *file, const char *text, size_t offset) {
    mote_place place = {file, 1, 1};
    for (size_t i = 0; i < offset; i++) mote_place_advance(&place, text + i);
    return place;
}
