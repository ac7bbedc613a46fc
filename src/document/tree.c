#include "document/tree.h"

#include "document/characters.h"

static uint32_t utf16_unit(const uint8_t *bytes, bool big_endian) {
    return (uint32_t)bytes[!big_endian] << 8 | bytes[big_endian];
}

/* Returns the size as UTF-8, and writes it unless `out` is NULL. Stops where the text is damaged. */
static size_t convert_utf16(const uint8_t *bytes, size_t size, bool big_endian, char *out, bool *whole) {
    size_t written = 0, at = size >= 2 && utf16_unit(bytes, big_endian) == 0xfeff ? 2 : 0;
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
    *whole = at == size;
    return written;
}

static bool starts_with(const uint8_t *bytes, size_t size, const char *mark) {
    return size >= strlen(mark) && memcmp(bytes, mark, strlen(mark)) == 0;
}

mote_status mote_tree_decode(mote_tree *tree, const uint8_t *bytes, size_t size, mote_error *error) {
    if (size > MAX_FILE_SIZE) {
        return mote_fail_at(error, MOTE_ERROR_INPUT, (mote_place){tree->name, 1, 1},
                            "the text is larger than the limit of 64 MiB");
    }
    /* JSON5 starts with an ASCII character, so a zero beside it gives UTF-16 away. */
    bool big_endian = starts_with(bytes, size, "\xfe\xff") || (size >= 2 && !bytes[0]);
    bool utf16 = big_endian || starts_with(bytes, size, "\xff\xfe") || (size >= 2 && !bytes[1]);
    size_t mark = starts_with(bytes, size, "\xef\xbb\xbf") ? 3 : 0;
    bool whole = true;

    tree->size = utf16 ? convert_utf16(bytes, size, big_endian, NULL, &whole) : size - mark;
    tree->text = mote_allocate(&tree->arena.allocator, tree->size + 1);
    if (!tree->text) return mote_fail_memory(error);
    if (utf16) {
        convert_utf16(bytes, size, big_endian, tree->text, &whole);
    } else if (tree->size) {
        memcpy(tree->text, bytes + mark, tree->size);
    }
    tree->text[tree->size] = 0;
    if (whole) return MOTE_OK;
    return mote_fail_at(error, MOTE_ERROR_INPUT, mote_tree_place(tree, tree->size),
                        "half of a UTF-16 character; the file is damaged, or is not text");
}

void mote_tree_free(mote_tree *tree) {
    mote_free(&tree->arena.allocator, tree->text);
    mote_arena_free(&tree->arena);
}

mote_place mote_tree_place(const mote_tree *tree, size_t offset) {
    mote_place place = {tree->name, 1, 1};
    for (size_t i = 0; i < offset && i < tree->size; i++) {
        char c = tree->text[i];
        if (c == '\n' || (c == '\r' && tree->text[i + 1] != '\n')) {
            place.line++;
            place.column = 1;
        } else {
            place.column += (c & 0xc0) != 0x80;
        }
    }
    return place;
}
