/* A plist's keys in one JSON object. Felgo wraps that in another, under the effect's name, and writes a colour or a
 * vector as one text. */
#include "base/decimal.h"
#include "base/words.h"
#include "import/designer/designer.h"
#include "import/files.h"

#include <stdlib.h>

static bool read_member(mote_designer *designer, const mote_node *member) {
    mote_decimal number = mote_decimal_format(member->number);
    const char *value = member->string ? member->string : number.text;
    if (member->type == MOTE_NODE_NULL) value = "";
    if (member->type == MOTE_NODE_LIST) value = "[...]";
    if (member->type == MOTE_NODE_OBJECT) value = "{...}";
    return mote_designer_set(designer, member->key, value, place_at(designer->importer, member->key_start));
}

/* "#rrggbb", or as Qt has it, "#aarrggbb". */
static bool read_color(mote_designer *designer, const mote_node *member, mote_place place) {
    static const char *const channels[] = {"Blue", "Green", "Red", "Alpha"};
    size_t digits = strspn(member->string + 1, "0123456789abcdefABCDEF");
    if (member->string[1 + digits] || (digits != 6 && digits != 8)) {
        return mote_importer_refuse(designer->importer, place, "%s is \"%s\"; it must be a colour such as \"#ff8000\"",
                                    excerpt_of(member->key).text, excerpt_of(member->string).text);
    }
    unsigned long bytes = strtoul(member->string + 1, NULL, 16);
    for (size_t i = 0; i < digits / 2; i++, bytes >>= 8) {
        const char *key = mote_importer_format(designer->importer, "%s%s", excerpt_of(member->key).text, channels[i]);
        if (!mote_designer_set(designer, key, mote_decimal_format((double)(bytes & 255) / 255).text, place))
            return false;
    }
    return true;
}

static bool read_felgo_member(mote_designer *designer, const mote_node *member) {
    static const char *const placing[] = {"x", "y", "visible"};
    mote_importer *importer = designer->importer;
    mote_place place = place_at(importer, member->key_start);
    const char *key = member->key, *text = member->string ? member->string : "", *comma = strchr(text, ',');
    for (int i = 0; i < COUNT_OF(placing); i++) {
        if (mote_words_equal(key, placing[i])) return true;
    }
    if (*text == '#' && strstr(key, "Color")) return read_color(designer, member, place);
    if (!comma || !(mote_words_equal(key, "gravity") || mote_words_equal(key, "sourcePositionVariance")))
        return read_member(designer, member);
    return mote_designer_set(designer, mote_importer_format(importer, "%sx", key),
                             mote_importer_copy(importer, text, (size_t)(comma - text)), place) &&
           mote_designer_set(designer, mote_importer_format(importer, "%sy", key), comma + 1, place);
}

static bool find(mote_importer *importer) {
    const mote_node *root = mote_importer_json(importer);
    if (!root) return false;
    bool is_wrapped = root->type == MOTE_NODE_OBJECT && root->first;
    for (const mote_node *member = root->first; member; member = member->next)
        is_wrapped &= member->type == MOTE_NODE_OBJECT;
    if (!is_wrapped) return mote_importer_offer(importer, "", 0, root);
    for (const mote_node *member = root->first; member; member = member->next) {
        if (!mote_importer_offer(importer, member->key, strlen(member->key), member)) return false;
    }
    return true;
}

static bool convert(mote_importer *importer, const void *start) {
    const mote_node *keys = start;
    bool is_felgo = keys->key != NULL;
    mote_designer designer = {.importer = importer, .is_felgo = is_felgo};
    if (is_felgo) {
        designer.color[START][3].base = designer.color[FINISH][3].base = 1;
        designer.blend_source = SOURCE_ALPHA;
        designer.blend_destination = ONE;
    }
    for (const mote_node *member = keys->first; member && member->key; member = member->next) {
        if (!(is_felgo ? read_felgo_member : read_member)(&designer, member)) return false;
    }
    if (is_felgo && designer.duration == 0) designer.duration = -1;
    return mote_designer_convert(&designer);
}

const mote_format_reader mote_flat_json_reader = {find, convert, .needs_text = true};
