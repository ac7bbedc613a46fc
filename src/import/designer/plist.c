/* cocos2d's .plist: <plist><dict>, and then <key> and a value in turn. */
#include "base/words.h"
#include "import/designer/designer.h"
#include "import/designer/xml.h"

typedef struct {
    mote_designer designer;
    mote_excerpt key;
} plist;

static bool read_entry(void *user, const mote_xml_element *element) {
    plist *self = user;
    const char *type = element->name;
    if (element->depth != 2) return true;
    if (mote_words_equal(type, "key")) {
        const char *key = element->text + strspn(element->text, " \t\r\n");
        size_t length = strlen(key);
        while (length && strchr(" \t\r\n", key[length - 1])) length--;
        self->key = mote_excerpt_of(key, length);
        return true;
    }
    mote_excerpt key = self->key;
    self->key.text[0] = 0;
    bool has_text = mote_words_equal(type, "real") || mote_words_equal(type, "integer") ||
                    mote_words_equal(type, "string") || mote_words_equal(type, "data");
    return mote_designer_set(&self->designer, key.text, has_text ? element->text : type, element->place);
}

static bool convert(mote_importer *importer, const void *start) {
    (void)start;
    plist self = {.designer = {.importer = importer}};
    return mote_xml_read(importer, "plist", NULL, read_entry, &self) && mote_designer_convert(&self.designer);
}

const mote_format_reader mote_plist_reader = {NULL, convert};
