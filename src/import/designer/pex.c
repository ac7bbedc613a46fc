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
        mote_phrase key = mote_phrase_of("%s%s", element->name, key_suffix(element->name, attribute[0]));
        if (!mote_designer_set(designer, key.text, attribute[1], element->offset)) return false;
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

bool mote_pex_convert(mote_importer *importer, mote_found_effect effect) {
    mote_designer designer = {.importer = importer, .is_pex = true, .texture.offset = NOWHERE};
    if (!mote_xml_read(importer, "particleEmitterConfig", read_element, NULL, &designer)) return false;
    if (designer.y_flipped != 1) mirror(&designer);
    return mote_designer_convert(&designer, effect.name);
}
