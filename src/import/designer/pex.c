/* Starling's .pex. An element's name and an attribute's make a plist's key: <gravity x="1"> is gravityx. */
#include "base/words.h"
#include "import/designer/designer.h"
#include "import/designer/xml.h"

static const char *key_suffix(const char *element, const char *attribute) {
    if (mote_words_equal(element, "texture") && mote_words_equal(attribute, "name")) return "FileName";
    if (mote_words_equal(element, "texture") && mote_words_equal(attribute, "data")) return "ImageData";
    return mote_words_equal(attribute, "value") ? "" : attribute;
}

static bool read_element(void *designer, const mote_xml_element *element) {
    if (element->depth != 1) return true;
    for (const char **attribute = element->attributes; *attribute; attribute += 2) {
        mote_excerpt key;
        (void)snprintf(key.text, sizeof key.text, "%s%s", element->name, key_suffix(element->name, attribute[0]));
        if (!mote_designer_set(designer, key.text, attribute[1], element->place)) return false;
    }
    return true;
}

static void mirror(mote_designer *designer) {
    designer->angle.base = -designer->angle.base;
    if (designer->angle.base < -180) designer->angle.base += 360;
    designer->gravity[1] = -designer->gravity[1];
    designer->tangential.base = -designer->tangential.base;
    designer->turn_rate.base = -designer->turn_rate.base;
}

static bool convert(mote_importer *importer, const void *start) {
    (void)start;
    mote_designer designer = {.importer = importer, .is_pex = true, .duration = -1};
    if (!mote_xml_read(importer, "particleEmitterConfig", read_element, NULL, &designer)) return false;
    if (designer.y_flipped != 1) mirror(&designer);
    return mote_designer_convert(&designer);
}

const mote_format_reader mote_pex_reader = {NULL, convert};
