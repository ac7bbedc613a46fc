/* cocos2d's .plist in Apple's binary form, through libplist. */
#include "import/designer/designer.h"

#include <plist/plist.h>
#include <stdlib.h>

enum { TRAILER_SIZE = 32, MOST_KEYS = 1024 };

static bool refuse_as_damaged(mote_importer *importer) {
    return mote_importer_refuse(importer, NOWHERE, "the binary plist is damaged or cut short");
}

/* A big-endian number, of which what lies beyond the file is left out. */
static uint64_t number_at(const mote_foreign_file *file, uint64_t at, uint64_t size) {
    uint64_t number = 0;
    for (; size && at < file->byte_count; size--) number = number << 8 | (uint8_t)file->bytes[at++];
    return number;
}

enum { WIDE_STRING_TYPE = 0x6, FIRST_LIST_TYPE = 0xa };

/* Where the file's table has its objects. */
typedef struct {
    const mote_foreign_file *file;
    uint64_t start, width, count;
} object_table;

/* The start of an object. Its contents are `length` characters or entries, from `at`. */
typedef struct {
    uint64_t type, length, at;
} object_head;

static uint64_t place_of(object_table all, uint64_t index) {
    return number_at(all.file, all.start + index * all.width, all.width);
}

static object_head head_of(object_table all, uint64_t index) {
    uint64_t at = place_of(all, index), mark = number_at(all.file, at, 1);
    if (mark % 16 < 15) return (object_head){mark / 16, mark % 16, at + 1};
    uint64_t size = 1U << number_at(all.file, at + 1, 1) % 16;
    return (object_head){mark / 16, number_at(all.file, at + 2, size), at + 2 + size};
}

/* libplist aborts when it is asked for a key in UTF-16 that holds a zero. */
static bool has_sound_keys(object_table all, object_head root, uint64_t reference_size) {
    for (uint64_t i = 0; i < root.length; i++) {
        object_head key = head_of(all, number_at(all.file, root.at + i * reference_size, reference_size));
        for (uint64_t k = 0; key.type == WIDE_STRING_TYPE && k < key.length; k++) {
            if (!number_at(all.file, key.at + 2 * k, 2)) return false;
        }
    }
    return true;
}

/* libplist copies an object wherever it is referred to, so a small file of nested lists could fill any memory. An
 * effect is one dictionary of plain values. Anything else is refused here, from the file's table of objects. */
static bool check_objects(mote_importer *importer) {
    const mote_foreign_file *file = &importer->file;
    if (file->byte_count < TRAILER_SIZE) return true;
    size_t trailer = file->byte_count - TRAILER_SIZE;
    object_table all = {file, number_at(file, trailer + 24, 8), number_at(file, trailer + 6, 1),
                        number_at(file, trailer + 8, 8)};
    uint64_t top = number_at(file, trailer + 16, 8);
    if (all.width > 8 || all.start > trailer || all.count > trailer - all.start) return refuse_as_damaged(importer);
    for (uint64_t i = 0; i < all.count; i++) {
        if (i != top && number_at(file, place_of(all, i), 1) / 16 >= FIRST_LIST_TYPE)
            return mote_importer_refuse(
                importer, NOWHERE,
                "it holds lists or dictionaries, so it is not a particle effect; it may be a sprite sheet");
    }
    object_head root = head_of(all, top);
    if (root.length > MOST_KEYS || root.length * file->byte_count > 16 * MOST_BYTES)
        return mote_importer_refuse(importer, NOWHERE, "it has too many keys to be a particle effect");
    return has_sound_keys(all, root, number_at(file, trailer + 7, 1)) || refuse_as_damaged(importer);
}

/* As an XML plist would have it. */
static const char *text_of(mote_importer *importer, plist_t value) {
    uint64_t bits = 0;
    double real = 0;
    const char *bytes;
    switch (plist_get_node_type(value)) {
    case PLIST_BOOLEAN: return plist_bool_val_is_true(value) ? "true" : "false";
    case PLIST_UINT: plist_get_uint_val(value, &bits), real = (double)(int64_t)bits; break;
    case PLIST_REAL: plist_get_real_val(value, &real); break;
    case PLIST_STRING: return (bytes = plist_get_string_ptr(value, NULL)) != NULL ? bytes : "";
    case PLIST_DATA:
        bytes = plist_get_data_ptr(value, &bits);
        return mote_importer_base64(importer, "", bytes, (size_t)bits);
    default: return "no number";
    }
    return mote_importer_format(importer, "%s", mote_decimal_format(real).text);
}

static bool read_keys(mote_designer *designer, plist_t dictionary) {
    plist_dict_iter walk = NULL;
    plist_dict_new_iter(dictionary, &walk);
    for (bool more = walk != NULL; more;) {
        char *key = NULL;
        plist_t value = NULL;
        plist_dict_next_item(dictionary, walk, &key, &value);
        more = key && value && mote_designer_set(designer, key, text_of(designer->importer, value), NOWHERE);
        free(key);
    }
    free(walk);
    return !has_failed(designer->importer);
}

static bool convert(mote_importer *importer, const void *start) {
    (void)start;
    if (!check_objects(importer)) return false;
    plist_t root = NULL;
    plist_from_bin(importer->file.bytes, (uint32_t)importer->file.byte_count, &root);
    if (!root) return refuse_as_damaged(importer);
    mote_designer designer = {.importer = importer};
    bool done = plist_get_node_type(root) != PLIST_DICT || read_keys(&designer, root);
    plist_free(root);
    return done && mote_designer_convert(&designer);
}

const mote_format_reader mote_binary_plist_reader = {NULL, convert};
