/* The machine's own files: UTF-8 paths, and the asset root. CMakeLists.txt writes the files. */
#include "mote/mote.h"

#include <stdio.h>
#include <string.h>

#define EFFECT "雪é/a.mote.json"

static const struct {
    const char *mesh, *root, *refusal;
} cases[] = {
    {"art/火ü.obj"},
    {"art\\\\火ü.obj"},
    {"../雪é/absent/../art/火ü.obj"},
    {"../雪é-far/far.obj", "."},
    {"../雪é-far/far.obj", NULL, "outside the asset root"},
    {"..\\\\雪é-far\\\\absent\\\\absent.obj", NULL, "outside the asset root"},
    {"/absent.obj", NULL, "outside the asset root"},
    {"art/absent/absent.obj", NULL, "no such file"},
    {"art", NULL, "it is a folder"},
};

static bool check(const char *what, mote_effect *effect, const mote_error *error, const char *refusal) {
    bool right = refusal ? !effect && strstr(error->message, refusal) : effect != NULL;
    printf("%s %s: %s\n", right ? "ok" : "WRONG", what, effect ? "it loads" : error->message);
    mote_effect_release(effect);
    return right;
}

static mote_effect *compile_with(const char *mesh, const char *root, mote_error *error) {
    char text[256];
    snprintf(text, sizeof text, "{mote: 1, emitters: [{emit: {rate: 1}, draw: {type: 'mesh', mesh: '%s'}}]}", mesh);
    mote_document *document = mote_document_parse(text, strlen(text), &(mote_document_options){.name = EFFECT}, error);
    mote_effect *effect = mote_effect_compile(document, &(mote_effect_options){.asset_root = root}, error);
    mote_document_destroy(document);
    return effect;
}

int main(void) {
    mote_error error = {0};
    bool passed = check(EFFECT, mote_effect_load(EFFECT, NULL, &error), &error, NULL);
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        passed &= check(cases[i].mesh, compile_with(cases[i].mesh, cases[i].root, &error), &error, cases[i].refusal);
    }
    return !passed;
}
