#include "import/importer.h"

#include "base/unicode.h"
#include "base/words.h"

enum { MOST_EFFECTS = 1024, MOST_WARNINGS = 200, NAME_SIZE = 128 };

static mote_place place_of(const mote_importer *importer, size_t offset) {
    if (offset > importer->size) return (mote_place){importer->options.name, 0, 0};
    return mote_text_place(importer->options.name, importer->text, offset);
}

void mote_importer_warn(mote_importer *importer, size_t offset, const char *format, ...) {
    if (!importer->options.report || importer->warnings > MOST_WARNINGS) return;
    mote_error warning;
    if (importer->warnings++ == MOST_WARNINGS) {
        mote_fail_at(&warning, MOTE_OK, place_of(importer, NOWHERE), "further warnings are not shown");
    } else {
        va_list arguments;
        va_start(arguments, format);
        mote_error_format(&warning, MOTE_OK, place_of(importer, offset), format, arguments);
        va_end(arguments);
    }
    importer->options.report(importer->options.user, &warning);
}

bool mote_importer_refuse(mote_importer *importer, size_t offset, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    mote_error_format(importer->error, MOTE_ERROR_INPUT, place_of(importer, offset), format, arguments);
    va_end(arguments);
    return false;
}

bool mote_importer_out_of_memory(mote_importer *importer) {
    mote_fail_memory(importer->error);
    return false;
}

char *mote_importer_copy(mote_importer *importer, const char *text, size_t length) {
    char *copy = mote_arena_string(&importer->scratch, text, length);
    if (!copy) mote_importer_out_of_memory(importer);
    return copy;
}

bool mote_importer_append(mote_importer *importer, mote_bytes *bytes, const void *more, size_t size) {
    if (!array_reserve(importer->allocator, bytes, bytes->count + size + 1)) {
        return mote_importer_out_of_memory(importer);
    }
    memcpy(bytes->items + bytes->count, more, size);
    bytes->count += size;
    bytes->items[bytes->count] = 0;
    return true;
}

/* Copies the whole characters that fit, with a substitute for each that is invalid, a control, or `forbidden`. */
static void copy_printable(char *out, size_t room, const char *text, size_t length, const char *forbidden) {
    size_t used = 0;
    for (const char *at = text; at < text + length && used + 4 < room;) {
        uint32_t c = mote_utf8_read(&at);
        if (mote_is_space(c)) c = ' ';
        if (c < ' ' || (c >= 0x7f && c < 0xa0) || c == BAD_CHARACTER || (c < 0x7f && strchr(forbidden, (int)c)))
            c = '_';
        used += mote_utf8_write(c, out + used);
    }
    out[used] = 0;
}

mote_excerpt mote_excerpt_of(const char *text, size_t length) {
    mote_excerpt excerpt;
    copy_printable(excerpt.text, sizeof excerpt.text, text, length, "");
    return excerpt;
}

static const char *file_stem(const char *path, size_t *length) {
    path = file_name_of(path);
    const char *dot = strrchr(path, '.');
    *length = dot ? (size_t)(dot - path) : strlen(path);
    return path;
}

static mote_found_effect *find_named(const mote_importer *importer, const char *name) {
    for (size_t i = 0; i < importer->found.count; i++) {
        if (mote_words_equal(importer->found.items[i].name, name)) return &importer->found.items[i];
    }
    return NULL;
}

bool mote_importer_offer(mote_importer *importer, const char *name, size_t length, size_t offset) {
    if (importer->found.count == MOST_EFFECTS) {
        return mote_importer_refuse(importer, offset, "the file holds more effects than the limit of %d; split it",
                                    MOST_EFFECTS);
    }
    if (!length) name = file_stem(importer->options.name, &length);
    char safe[NAME_SIZE], unique[NAME_SIZE + 16];
    copy_printable(safe, sizeof safe, name, length, "/\\:*?\"<>|#");
    const char *visible = safe + strspn(safe, "._- ");
    if (!*visible) visible = "effect";
    (void)snprintf(unique, sizeof unique, "%s", visible);
    for (mote_found_effect *first = find_named(importer, visible); first && find_named(importer, unique);) {
        (void)snprintf(unique, sizeof unique, "%s-%d", visible, ++first->namesakes + 1);
    }

    mote_found_effect effect = {mote_arena_string(&importer->result->arena, unique, strlen(unique)), offset};
    return (effect.name && array_push(importer->allocator, &importer->found, effect)) ||
           mote_importer_out_of_memory(importer);
}
