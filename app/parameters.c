#include "parameters.h"

#include "base/words.h"
#include "messages.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

static bool read_component(const mote_node *node, float *value) {
    if (node->type != MOTE_NODE_NUMBER || !(fabs(node->number) <= FLT_MAX)) return false;
    *value = (float)node->number;
    return true;
}

static bool read_value(const mote_node *node, typed_parameter *typed) {
    if (node->type == MOTE_NODE_STRING) return mote_color_parse(node->string, typed->value);
    bool list = node->type == MOTE_NODE_LIST;
    if (list && node->count != 3) return false;
    if (!list) typed->components = 1;
    const mote_node *member = list ? node->first : node;
    for (int i = 0; i < 3; i++, member = list ? member->next : node) {
        if (!read_component(member, &typed->value[i])) return false;
    }
    return true;
}

static bool parse_value(const char *text, size_t length, typed_parameter *typed) {
    char color[sizeof "#rrggbb"] = "";
    if (*text == '#' && length < sizeof color) { /* the shell has taken its quotes */
        return mote_color_parse(memcpy(color, text, length), typed->value);
    }
    mote_document *document = mote_document_parse(text, length, NULL, NULL);
    bool read = document && read_value(mote_document_find(document, ""), typed);
    mote_document_destroy(document);
    return read;
}

bool parse_parameter(const char *text, typed_parameter *typed) {
    *typed = (typed_parameter){.name_length = strcspn(text, "="), .components = 3, .time = -1};
    if (!text[typed->name_length]) return false;
    const char *value = text + typed->name_length + 1;
    size_t length = strcspn(value, "@");
    if (value[length]) {
        char *end;
        typed->time = strtod(value + length + 1, &end);
        if (end == value + length + 1 || *end || !isfinite(typed->time) || typed->time < 0) return false;
    }
    return parse_value(value, length, typed);
}

static const mote_parameter_info *find_parameter(const mote_effect *effect, const char *name, size_t length) {
    mote_spelling spelling = {.typed = name, .length = length};
    const mote_parameter_info *found = NULL;
    int count = mote_effect_describe(effect)->parameter_count;
    for (int i = 0; i < count; i++) {
        const mote_parameter_info *info = mote_effect_parameter(effect, i);
        if (mote_word_matches(name, length, info->name)) found = info;
        mote_spelling_offer(&spelling, info->name);
    }
    if (!found) {
        complain("--param: the effect has no parameter \"%.*s\"; %s", (int)length, name,
                 count ? mote_spelling_advice(&spelling) : "it declares none, but --set can change any field");
    }
    return found;
}

bool resolve_parameter(const char *text, const mote_effect *effect, mote_cue *cue) {
    typed_parameter typed;
    if (!parse_parameter(text, &typed)) return complain("--param %s could not be read", text);
    const mote_parameter_info *info = find_parameter(effect, text, typed.name_length);
    if (!info) return false;
    if (typed.components > info->components) return complain("--param %s: \"%s\" takes one number", text, info->name);
    *cue = (mote_cue){typed.time, {info->name, {typed.value[0], typed.value[1], typed.value[2]}}};
    return true;
}

void insert_cue(mote_cue *cues, int *count, mote_cue cue) {
    int at = (*count)++;
    for (; at > 0 && cues[at - 1].time > cue.time; at--) cues[at] = cues[at - 1];
    cues[at] = cue;
}
