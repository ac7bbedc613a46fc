#include "solo.h"

#include "messages.h"

#include "base/words.h"

bool is_soloist(const options *given, const char *emitter) {
    bool named = !given->solos.count;
    for (int i = 0; i < given->solos.count; i++) named |= mote_words_equal(given->solos.items[i], emitter);
    return named;
}

static bool check_name(source *text, const mote_effect *whole, const char *name) {
    mote_spelling spelling = {.typed = name, .length = strlen(name)};
    const char *emitter;
    for (int i = 0; (emitter = mote_effect_emitter(whole, i)); i++) {
        if (mote_words_equal(name, emitter)) return true;
        mote_spelling_offer(&spelling, emitter);
    }
    mote_fail(&text->error, MOTE_ERROR_ARGUMENT, "--solo: the effect has no emitter \"%s\"; %s", name,
              mote_spelling_advice(&spelling));
    return complain_of(&text->error);
}

static const char *text_at(const mote_document *document, const char *object, const char *key, const char *otherwise) {
    char path[96];
    snprintf(path, sizeof path, "%s.%s", object, key);
    const mote_node *member = mote_document_find(document, path);
    return member && member->type == MOTE_NODE_STRING ? member->string : otherwise;
}

static mote_status hide_draws(mote_document *document, int emitter, mote_error *error) {
    char path[64];
    int length = snprintf(path, sizeof path, "emitters.%d.draw", emitter);
    const mote_node *draws = mote_document_find(document, path);
    bool is_list = draws && draws->type == MOTE_NODE_LIST;
    mote_status status = MOTE_OK;
    for (int i = 0, count = is_list ? draws->count : 1; i < count && status == MOTE_OK; i++) {
        if (is_list) snprintf(path + length, sizeof path - (size_t)length, ".%d", i);
        if (mote_words_equal(text_at(document, path, "type", ""), "light")) continue;
        status = mote_document_set(document, path, "{type: 'none'}", error);
    }
    return status;
}

bool apply_solo(source *text, const mote_effect *whole) {
    const word_list *names = &text->given->solos;
    for (int i = 0; i < names->count; i++) {
        if (!check_name(text, whole, names->items[i])) return false;
    }
    for (int i = 0, count = mote_document_find(text->document, "emitters")->count; i < count; i++) {
        char path[32], unnamed[32];
        snprintf(path, sizeof path, "emitters.%d", i);
        snprintf(unnamed, sizeof unnamed, "emitter%d", i + 1);
        if (is_soloist(text->given, text_at(text->document, path, "name", unnamed))) continue;
        if (hide_draws(text->document, i, &text->error) != MOTE_OK) return complain_of(&text->error);
    }
    return source_recompile(text);
}
