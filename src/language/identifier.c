#include "language/identifier.h"

static bool is_name_part(char c, bool first) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || (c & 0x80) ||
           (!first && c >= '0' && c <= '9');
}

size_t mote_name_length(const char *text) {
    size_t length = 0;
    while (is_name_part(text[length], length == 0) && !(text[length] == '\xc2' && text[length + 1] == '\xa0')) length++;
    return length;
}

uint32_t mote_identifier_offset(const site *at, identifier name) {
    if (!name.formula) return at->object ? at->object->start : 0;
    size_t within = (size_t)(name.text - name.formula->string);
    return mote_document_string_offset(at->s->c->problems.document, name.formula, within);
}
