/* Any text as a formula. The first character chooses where in an effect it goes. */
#include "support/play.h"

static const char effect_text[] =
    "{mote: 1, parameters: {wind: 2, goal: [1, 2, 3]}, emitters: ["
    " {name: 'a', variables: {phase: {min: 0, max: 1}, home: [1, 0, 0]},"
    "  emit: {rate: 100, bursts: [{time: 0, count: 9}]},"
    "  init: [{type: 'life', value: 0.15}, {type: 'velocity', value: {min: -2, max: 2}}, {type: 'formula', code: "
    "'size = 2;'}],"
    "  update: [{type: 'accelerate', value: 1}, {type: 'formula', code: 'phase += dt;'}, {type: 'tint', value: 1},"
    "           {type: 'scale', value: {keys: [[0, 1], [1, 2]]}}], draw: {type: 'line'}},"
    " {name: 'b', emit: {events: [{on: 'death', of: 'a'}]}, init: [{type: 'velocity', value: 0}],"
    "  draw: {type: 'none'}}]}";

static const char *const places[] = {
    "emitters.a.update.1.code",  "emitters.a.init.2.code",  "emitters.a.update.0.value",
    "emitters.a.update.2.value", "emitters.a.init.0.value", "emitters.a.update.3.value.over",
    "emitters.a.emit.rate",      "emitters.b.init.0.value", "emitters.a.emit.bursts.0.count",
    "emitters.a.variables.home",
};

/* Returns the text as a JSON5 string, for free(). */
static char *quote(const uint8_t *text, size_t size) {
    char *quoted = malloc(2 * size + 3), *end = quoted;
    REQUIRE(quoted);
    *end++ = '"';
    for (size_t i = 0; i < size; i++) {
        if (text[i] == '"' || text[i] == '\\' || text[i] == '\n') *end++ = '\\';
        *end++ = (char)(text[i] == '\n' ? 'n' : text[i]);
    }
    memcpy(end, "\"", 2);
    return quoted;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size == 0) return 0;
    mote_document *document = mote_document_parse(effect_text, sizeof effect_text - 1, NULL, NULL);
    REQUIRE(document);
    const char *place = places[(uint8_t)(data[0] - '0') % (sizeof places / sizeof places[0])];
    char *formula = quote(data + 1, size - 1);
    if (mote_document_set(document, place, formula, NULL) == MOTE_OK) {
        mote_effect *effect = fuzz_compile(document);
        if (effect) fuzz_play(effect);
        mote_effect_release(effect);
    }
    free(formula);
    mote_document_destroy(document);
    return 0;
}
