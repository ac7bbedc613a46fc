#include "import/importer.h"

#include "base/hash.h"
#include "base/unicode.h"

enum { MOST_EFFECTS = 1024, MOST_WARNINGS = 200, NAME_SIZE = 128 };

/* Scratch memory may reach this much, and this many times the bytes that were read. */
enum { FREE_SCRATCH = 128 << 20, SCRATCH_FOR_A_BYTE = 16 };

static mote_place in_file(const mote_importer *importer, mote_place place) {
    if (!place.file) place.file = importer->options.name;
    return place;
}

void mote_importer_warn(mote_importer *importer, mote_place place, const char *format, ...) {
    if (!importer->options.report || has_failed(importer) || importer->warnings.count > MOST_WARNINGS) return;
    mote_error warning;
    va_list arguments;
    va_start(arguments, format);
    mote_error_format(&warning, MOTE_OK, in_file(importer, place), format, arguments);
    va_end(arguments);
    if (mote_memo_find(&importer->warnings, warning.message)) return;
    if (importer->warnings.count == MOST_WARNINGS)
        mote_fail_at(&warning, MOTE_OK, in_file(importer, NOWHERE), "further warnings are not shown");
    mote_memo_set(importer, &importer->warnings, mote_importer_format(importer, "%s", warning.message), importer);
    importer->options.report(importer->options.user, &warning);
}

bool mote_importer_refuse(mote_importer *importer, mote_place place, const char *format, ...) {
    if (has_failed(importer)) return false;
    va_list arguments;
    va_start(arguments, format);
    mote_error_format(&importer->failure, MOTE_ERROR_INPUT, in_file(importer, place), format, arguments);
    va_end(arguments);
    return false;
}

bool mote_importer_out_of_memory(mote_importer *importer) {
    if (!has_failed(importer)) mote_fail_memory(&importer->failure);
    return false;
}

void *mote_importer_take(mote_importer *importer, size_t count, size_t size) {
    uint64_t room = FREE_SCRATCH + (uint64_t)SCRATCH_FOR_A_BYTE * importer->read_bytes - importer->scratch_bytes;
    if (count > room / size) {
        mote_importer_refuse(importer, NOWHERE, "it takes more than the limit of %d times its size to read; split it",
                             SCRATCH_FOR_A_BYTE);
    }
    if (has_failed(importer)) return NULL;
    importer->scratch_bytes += count * size;
    void *memory = mote_arena_take(&importer->scratch, count, size);
    if (!memory) mote_importer_out_of_memory(importer);
    return memory;
}

const char *mote_importer_copy(mote_importer *importer, const char *text, size_t length) {
    char *copy = mote_importer_take(importer, length + 1, 1);
    return copy ? memcpy(copy, text, length) : "";
}

const char *mote_importer_format(mote_importer *importer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);
    char *text = mote_importer_take(importer, size, 1);
    if (!text) return "";
    va_start(arguments, format);
    (void)vsnprintf(text, size, format, arguments);
    va_end(arguments);
    return text;
}

bool mote_importer_grow(mote_importer *importer, void *items, size_t *capacity, size_t item_size) {
    size_t wanted = *capacity ? 2 * *capacity : 4;
    void *old, *larger = mote_importer_take(importer, wanted, item_size);
    if (!larger) return false;
    memcpy(&old, items, sizeof old);
    if (old) memcpy(larger, old, *capacity * item_size);
    memcpy(items, &larger, sizeof larger);
    *capacity = wanted;
    return true;
}

bool mote_importer_append(mote_importer *importer, mote_bytes *bytes, const void *more, size_t size) {
    if (!array_reserve(importer->allocator, bytes, bytes->count + size + 1))
        return mote_importer_out_of_memory(importer);
    memcpy(bytes->items + bytes->count, more, size);
    bytes->count += size;
    bytes->items[bytes->count] = 0;
    return true;
}

/* The key's entry, or the empty one where it would go. */
static struct mote_memo_entry *entry_for(const mote_memo *memo, const char *key) {
    uint32_t hash = 0;
    for (const char *at = key; *at; at++) hash = hash_join(hash, (uint8_t)*at);
    for (;; hash++) {
        struct mote_memo_entry *entry = &memo->entries[hash & (memo->capacity - 1)];
        if (!entry->key || strcmp(entry->key, key) == 0) return entry;
    }
}

void *mote_memo_find(const mote_memo *memo, const char *key) {
    return memo->count ? entry_for(memo, key)->value : NULL;
}

void mote_memo_set(mote_importer *importer, mote_memo *memo, const char *key, void *value) {
    if (2 * memo->count >= memo->capacity) {
        mote_memo grown = {.count = memo->count, .capacity = memo->capacity ? 2 * memo->capacity : 8};
        grown.entries = mote_importer_take(importer, grown.capacity, sizeof *grown.entries);
        if (!grown.entries) return;
        for (size_t i = 0; i < memo->capacity; i++) {
            if (memo->entries[i].key) *entry_for(&grown, memo->entries[i].key) = memo->entries[i];
        }
        *memo = grown;
    }
    struct mote_memo_entry *entry = entry_for(memo, key);
    memo->count += !entry->key;
    *entry = (struct mote_memo_entry){key, value};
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

static const char *lower_case(mote_importer *importer, const char *text) {
    char *copy = mote_importer_take(importer, strlen(text) + 1, 1);
    for (size_t i = 0; copy && text[i]; i++) copy[i] = (char)(text[i] + (text[i] >= 'A' && text[i] <= 'Z' ? 0x20 : 0));
    return copy ? copy : "";
}

const char *mote_unique_name(mote_importer *importer, mote_memo *taken, const char *wanted, size_t length) {
    char safe[NAME_SIZE];
    copy_printable(safe, sizeof safe, wanted, length, "/\\:*?\"<>|#");
    const char *visible = safe + strspn(safe, "._- ");
    if (!*visible) visible = "effect";
    const char *name = mote_importer_copy(importer, visible, strlen(visible)), *key = lower_case(importer, name);

    /* Each name remembers how many later ones asked for it. */
    for (int *namesakes = mote_memo_find(taken, key); namesakes && mote_memo_find(taken, key);) {
        if (has_failed(importer)) return "";
        name = mote_importer_format(importer, "%s-%d", visible, ++*namesakes + 1);
        key = lower_case(importer, name);
    }
    mote_memo_set(importer, taken, key, mote_importer_take(importer, 1, sizeof(int)));
    return name;
}

bool mote_importer_offer(mote_importer *importer, const char *name, size_t length, const void *start) {
    if (importer->found.count == MOST_EFFECTS) {
        return mote_importer_refuse(importer, NOWHERE, "the file holds more effects than the limit of %d; split it",
                                    MOST_EFFECTS);
    }
    if (!length) {
        name = file_name_of(importer->options.name);
        length = stem_length(name);
    }
    mote_found_effect effect = {mote_unique_name(importer, &importer->effect_names, name, length), start};
    return scratch_push(importer, &importer->found, effect) && !has_failed(importer);
}
