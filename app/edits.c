#include "edits.h"

#include "messages.h"

#include <stdlib.h>

/* Text such as add, #ff8800 or builtin:star, whose quotes the shell took or the user left out. */
static bool is_plain_text(const char *value) {
    if (strchr("[{'\"", value[strspn(value, " \t")])) return false;
    mote_document *parsed = mote_document_parse(value, strlen(value), NULL, NULL);
    bool plain = parsed == NULL;
    mote_document_destroy(parsed);
    return plain;
}

mote_status apply_edit(mote_document *document, const char *edit, mote_error *error) {
    int path_length = (int)strcspn(edit, "=");
    const char *value = edit + path_length + 1;
    char *path = format_text("%.*s", path_length, edit);
    char *text = is_plain_text(value) ? format_json_string("%s", value) : format_text("%s", value);
    mote_error problem;
    mote_status status = path && text ? mote_document_set(document, path, text, &problem) : mote_fail_memory(&problem);
    if (status != MOTE_OK) mote_fail(error, status, "--set %s: %s", edit, problem.message + problem.cause);
    free(text);
    free(path);
    return status;
}

typedef struct {
    char text[48];
} emit_path;

static emit_path path_into_emit(int emitter, const char *rest) {
    emit_path path;
    snprintf(path.text, sizeof path.text, "emitters.%d.emit%s", emitter, rest);
    return path;
}

mote_status make_endless(mote_document *document, bool *changed, mote_error *error) {
    const mote_node *emitters = mote_document_find(document, "emitters");
    for (int emitter = 0, count = emitters ? emitters->count : 0; emitter < count; emitter++) {
        const mote_node *loop = mote_document_find(document, path_into_emit(emitter, ".loop").text);
        emit_path duration = path_into_emit(emitter, ".duration");
        if ((loop && loop->number != 0) || !mote_document_find(document, duration.text)) continue;
        mote_status status = mote_document_remove(document, duration.text, error);
        if (status != MOTE_OK) return status;
        *changed = true;
    }
    return MOTE_OK;
}

mote_status silence_emitter(mote_document *document, int emitter, mote_error *error) {
    return mote_document_set(document, path_into_emit(emitter, "").text, "{}", error);
}
