/* A path is a JavaScript expression, which reads as a formula does but for some names. It is never run as JavaScript.
 */
#include "import/pixi/pixi.h"
#include "mote/effect.h"

enum { LONGEST_PATH = 200 }; /* which keeps a formula within its limit of operations */

#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"

/* NULL if there is none. */
static const char *translate_name(const char *name, size_t length) {
    static const char *const names[][2] = {{"x"},
                                           {"abs"},
                                           {"acos"},
                                           {"asin"},
                                           {"atan2"},
                                           {"ceil"},
                                           {"cos"},
                                           {"exp"},
                                           {"floor"},
                                           {"log"},
                                           {"max"},
                                           {"min"},
                                           {"pow"},
                                           {"round"},
                                           {"sign"},
                                           {"sin"},
                                           {"sqrt"},
                                           {"tan"},
                                           {"PI", "pi"},
                                           {"E", "exp(1)"},
                                           {"LN2", "log(2)"},
                                           {"LN10", "log(10)"},
                                           {"SQRT2", "sqrt(2)"},
                                           {"SQRT1_2", "sqrt(0.5)"}};
    for (int i = 0; i < COUNT_OF(names); i++) {
        if (strlen(names[i][0]) == length && memcmp(names[i][0], name, length) == 0)
            return names[i][names[i][1] != NULL];
    }
    return NULL;
}

/* NULL if it has a name or a sign that formulas lack. */
static const char *translate(mote_importer *importer, const char *at) {
    const char *formula = "";
    while (*at) {
        size_t length = strspn(at, "0123456789.*-+/(), ");
        const char *piece = length ? mote_importer_copy(importer, at, length) : NULL;
        if (!length) piece = translate_name(at, length = strspn(at, LETTERS "0123456789_"));
        if (!piece || strstr(piece, "//") || strstr(piece, "/*")) return NULL;
        formula = mote_importer_format(importer, "%s%s", formula, piece);
        at += length;
    }
    return formula;
}

static bool compiles(mote_importer *importer, const char *formula) {
    const char *text = mote_importer_format(
        importer, "{mote: 1, emitters: [{update: [{type: 'formula', code: 'let x = age; position.y = %s;'}]}]}",
        formula);
    mote_error error = {0};
    mote_effect *effect = mote_effect_parse(text, &(mote_effect_options){.allocator = *importer->allocator}, &error);
    if (error.status == MOTE_ERROR_MEMORY) mote_importer_out_of_memory(importer);
    mote_effect_release(effect);
    return effect != NULL;
}

mote_json *mote_pixi_path(mote_importer *importer, const mote_node *path) {
    const char *formula = path->string && path->count <= LONGEST_PATH ? translate(importer, path->string) : NULL;
    if (formula && compiles(importer, formula)) return mote_formula_of(importer, "%s", formula);
    mote_importer_warn(importer, place_of_node(importer, path),
                       "the path \"%s\" cannot be made a formula; a straight line stands in",
                       excerpt_of(path->string ? path->string : "").text);
    return NULL;
}
