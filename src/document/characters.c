#include "document/characters.h"

#include "base/memory.h"

#include <string.h>

typedef struct {
    uint32_t first, last;
} character_range;

/* Unicode's table of letters is larger than the whole reader. Instead, any character is a letter outside these blocks
 * of punctuation and symbols, which hold the curly quotes and full-width commas that get typed by mistake. */
static const character_range wide_symbols[] = {
    {0x80, 0xa9},     {0xab, 0xb4},     {0xb6, 0xb9},       {0xbb, 0xbf},         {0xd7, 0xd7},     {0xf7, 0xf7},
    {0x1680, 0x1680}, {0x2000, 0x200b}, {0x200e, 0x203e},   {0x2041, 0x2053},     {0x2055, 0x206f}, {0x20a0, 0x20cf},
    {0x2190, 0x2bff}, {0x3000, 0x3004}, {0x3008, 0x3020},   {0xfeff, 0xff0f},     {0xff1a, 0xff20}, {0xff3b, 0xff3e},
    {0xff5b, 0xff65}, {0xffe0, 0xffff}, {0x1f000, 0x1faff}, {0xf0000, UINT32_MAX}};

static bool is_symbol(uint32_t character) {
    for (int i = 0; i < COUNT_OF(wide_symbols) && character >= wide_symbols[i].first; i++) {
        if (character <= wide_symbols[i].last) return true;
    }
    return false;
}

int mote_hex_digit(char c) {
    if (is_digit((uint32_t)c)) return c - '0';
    int lower = c | 0x20;
    return lower >= 'a' && lower <= 'f' ? lower - 'a' + 10 : -1;
}

static uint32_t read_hex(const char **at, int digits) {
    uint32_t value = 0;
    for (; digits > 0; digits--, ++*at) {
        int digit = mote_hex_digit(**at);
        if (digit < 0) return BAD_CHARACTER;
        value = value * 16 + (uint32_t)digit;
    }
    return value;
}

static uint32_t read_unicode_escape(const char **at) {
    uint32_t character = read_hex(at, 4);
    if (!is_surrogate(character)) return character;
    /* Half a pair is legal JSON, but UTF-8 cannot hold it. */
    if (strncmp(*at, "\\u", 2) != 0) return REPLACEMENT_CHARACTER;
    const char *after = *at + 2;
    character = join_surrogates(character, read_hex(&after, 4));
    if (character == BAD_CHARACTER) return REPLACEMENT_CHARACTER;
    *at = after;
    return character;
}

static bool read_line_end(const char **at) {
    const char *next = *at;
    uint32_t character = mote_utf8_read(&next);
    if (character != '\n' && character != '\r' && character != 0x2028 && character != 0x2029) return false;
    *at = next + (character == '\r' && *next == '\n');
    return true;
}

uint32_t mote_read_escaped(const char **at) {
    uint32_t character = mote_utf8_read(at);
    if (character != '\\') return character;
    if (!**at) return BAD_CHARACTER;
    if (read_line_end(at)) return LINE_CONTINUATION;
    character = mote_utf8_read(at);
    switch (character) {
    case 'b': return '\b';
    case 'f': return '\f';
    case 'n': return '\n';
    case 'r': return '\r';
    case 't': return '\t';
    case 'v': return '\v';
    case 'x': return read_hex(at, 2);
    case 'u': return read_unicode_escape(at);
    case '0': return is_digit((uint32_t)(*at)[0]) ? BAD_CHARACTER : 0;
    default: return is_digit(character) ? BAD_CHARACTER : character;
    }
}

bool mote_is_key_character(uint32_t character) {
    if (character >= 0x80) return !is_symbol(character);
    uint32_t lower = character | 0x20;
    return (lower >= 'a' && lower <= 'z') || is_digit(character) || character == '_' || character == '$';
}

static mote_blank read_comment(const char **at) {
    const char *end = *at + 2;
    if ((*at)[1] == '/') {
        for (const char *probe = end; *end && !read_line_end(&probe); probe = end) mote_utf8_read(&end);
        *at = end;
        return BLANK_LINE_COMMENT;
    }
    if ((*at)[1] != '*') return BLANK_NONE;
    while (*end && (end[0] != '*' || end[1] != '/')) end++;
    if (!*end) return BLANK_NONE;
    *at = end + 2;
    return BLANK_BLOCK_COMMENT;
}

mote_blank mote_read_blank(const char **at) {
    if (**at == '/') return read_comment(at);
    if (read_line_end(at)) return BLANK_LINE_END;
    const char *next = *at;
    if (!mote_is_space(mote_utf8_read(&next))) return BLANK_NONE;
    *at = next;
    return BLANK_SPACE;
}

const char *mote_skip_blanks(const char *at) {
    while (mote_read_blank(&at) != BLANK_NONE) continue;
    return at;
}
