/* cocos2d's .plist in Apple's binary form, through libplist. */
#include "import/designer/designer.h"

#include <plist/plist.h>
#include <stdlib.h>

enum { TRAILER_SIZE = 32, MOST_KEYS = 1024 };

/* A big-endian number, of which what lies beyond the file is left out. */
static uint64_t number_at(const mote_foreign_file *file, uint64_t at, uint64_t size) {
    uint64_t number = 0;
    for (; size && at < file->byte_count; size--) number = number << 8 | (uint8_t)file->bytes[at++];
    return number;
}

/* libplist copies an object wherever it is referred to, so a small file of nested lists could fill any memory. An
 * effect is one dictionary of plain values. Anything else is refused here, from the file's table of objects. */
static bool check_size(mote_importer *importer) {
    enum { FIRST_LIST_TYPE = 0xa };
    const mote_foreign_file *file = &importer->file;
    if (file->byte_count < TRAILER_SIZE) return true;
    size_t trailer = file->byte_count - TRAILER_SIZE;
    uint64_t width = number_at(file, trailer + 6, 1), objects = number_at(file, trailer + 8, 8), keys = 0;
    uint64_t root = number_at(file, trailer + 16, 8), table = number_at(file, trailer + 24, 8);
    if (width > 8 || table > trailer || objects > trailer - table)
        return mote_importer_refuse(importer, NOWHERE, "the binary plist is damaged or cut short");
    for (uint64_t i = 0; i < objects; i++) {
        uint64_t at = number_at(file, table + i * width, width), mark = number_at(file, at, 1);
        if (i == root)
            keys = mark % 16 < 15 ? mark % 16 : number_at(file, at + 2, 1U << number_at(file, at + 1, 1) % 16);
        if (i != root && mark / 16 >= FIRST_LIST_TYPE)
            return mote_importer_refuse(
                importer, NOWHERE,
                "it holds lists or dictionaries, so it is not a particle effect; it may be a sprite sheet");
    }
    return (keys <= MOST_KEYS && keys * file->byte_count <= 16 * MOST_BYTES) ||
           mote_importer_refuse(importer, NOWHERE, "it has too many keys to be a particle effect");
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
    if (!check_size(importer)) return false;
    plist_t root = NULL;
    plist_from_bin(importer->file.bytes, (uint32_t)importer->file.byte_count, &root);
    if (!root) return mote_importer_refuse(importer, NOWHERE, "the binary plist is damaged or cut short");
    mote_designer designer = {.importer = importer};
    bool done = plist_get_node_type(root) != PLIST_DICT || read_keys(&designer, root);
    plist_free(root);
    return done && mote_designer_convert(&designer);
}

const mote_format_reader mote_binary_plist_reader = {NULL, convert};
