/* An effect built in code. It is a document, so it gets the same checks as a file, and can be saved as one. */
#include <mote/mote.h>

#include <stdio.h>
#include <string.h>

static mote_status build(mote_document *fountain, int rate, mote_error *error) {
    static const char *const modules[][2] = {
        {"emitters.drops.init", "{type: 'life', value: 2}"},
        {"emitters.drops.init", "{type: 'cone_velocity', value: [0, 9, 0], angle: 12}"},
        {"emitters.drops.update", "{type: 'accelerate', value: [0, -9.8, 0]}"},
    };
    mote_status status = mote_document_insert(fountain, "emitters", -1, "{name: 'drops'}", error);
    for (size_t i = 0; i < sizeof modules / sizeof *modules && status == MOTE_OK; i++) {
        status = mote_document_insert(fountain, modules[i][0], -1, modules[i][1], error);
    }
    char number[16];
    snprintf(number, sizeof number, "%d", rate);
    return status == MOTE_OK ? mote_document_set(fountain, "emitters.drops.emit.rate", number, error) : status;
}

int main(void) {
    const char *empty = "{mote: 1, emitters: []}";
    mote_error error;
    mote_document *fountain = mote_document_parse(empty, strlen(empty), NULL, &error);
    mote_effect *effect =
        fountain && build(fountain, 400, &error) == MOTE_OK ? mote_effect_compile(fountain, NULL, &error) : NULL;
    if (effect) {
        printf("%s\n", mote_document_text(fountain, NULL));
    } else {
        fprintf(stderr, "%s\n", error.message);
    }
    int status = effect ? 0 : 1;
    mote_effect_release(effect);
    mote_document_destroy(fountain);
    return status;
}
