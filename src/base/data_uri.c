#include "base/data_uri.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/words.h"

static int hexadecimal_digit(int c) {
    if (c >= '0' && c <= '9') return c - '0';
    c |= 'a' - 'A';
    return c >= 'a' && c <= 'f' ? c - 'a' + 10 : -1;
}

/* Of either alphabet: the usual one, and the one for URLs. */
static int base64_digit(int c) {
    if (c >= 'A' && c <= 'Z') return c - 'A';
    if (c >= 'a' && c <= 'z') return c - 'a' + 26;
    if (c >= '0' && c <= '9') return c - '0' + 52;
    if (c == '+' || c == '-') return 62;
    return c == '/' || c == '_' ? 63 : -1;
}

/* A "%" that starts no escape stands for itself, as it does in a browser. */
static size_t unescape(const char *text, uint8_t *bytes) {
    size_t size = 0;
    while (*text) {
        bool escape = text[0] == '%' && hexadecimal_digit(text[1]) >= 0 && hexadecimal_digit(text[2]) >= 0;
        bytes[size++] = (uint8_t)(escape ? hexadecimal_digit(text[1]) * 16 + hexadecimal_digit(text[2]) : text[0]);
        text += escape ? 3 : 1;
    }
    return size;
}

static bool decode_base64(uint8_t *bytes, size_t *size, mote_error *error) {
    size_t written = 0;
    uint32_t pending = 0;
    int bits = 0;
    bool padded = false;
    for (size_t i = 0; i < *size; i++) {
        padded |= bytes[i] == '=';
        if (bytes[i] == '=' || bytes[i] <= ' ') continue;
        int digit = base64_digit(bytes[i]);
        if (digit < 0 || padded) {
            mote_fail(error, MOTE_ERROR_INPUT, "character %u after the comma of the data: URI is not base64",
                      (unsigned)i + 1);
            return false;
        }
        pending = pending << 6 | (uint32_t)digit;
        bits += 6;
        if (bits >= 8) {
            bits -= 8;
            bytes[written++] = (uint8_t)(pending >> bits);
        }
    }
    *size = written;
    if (bits == 6) mote_fail(error, MOTE_ERROR_INPUT, "the base64 of the data: URI is cut short");
    return bits != 6;
}

void *mote_data_uri_decode(const char *uri, const mote_allocator *allocator, size_t *size, mote_error *error) {
    const char *comma = strchr(uri, ',');
    if (!comma) {
        mote_fail(error, MOTE_ERROR_INPUT, "the data: URI has no comma; write it as \"data:image/png;base64,...\"");
        return NULL;
    }
    uint8_t *bytes = mote_allocate(allocator, strlen(comma));
    if (!bytes) {
        mote_fail_memory(error);
        return NULL;
    }
    *size = unescape(comma + 1, bytes);
    bool base64 = comma - uri >= 7 && mote_word_matches(comma - 7, 7, ";base64");
    if (!base64 || decode_base64(bytes, size, error)) return bytes;
    mote_free(allocator, bytes);
    return NULL;
}
