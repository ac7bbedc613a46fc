/* The JSON5 grammar. Each function returns false once it has reported a problem. */
#include "base/decimal.h"
#include "base/words.h"
#include "document/characters.h"
#include "document/tree.h"

#include <math.h>

enum { LONGEST_QUOTE = 40 };

typedef struct {
    mote_tree *tree;
    const char *at;
    mote_error *error;
    mote_status status;
} parser;

static uint32_t offset_of(const parser *self, const char *at) {
    return (uint32_t)(at - self->tree->text);
}

PRINTF_LIKE(3) static bool refuse(parser *self, const char *at, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    self->status = MOTE_ERROR_INPUT;
    mote_error_format(self->error, self->status, mote_tree_place(self->tree, offset_of(self, at)), format, arguments);
    va_end(arguments);
    return false;
}

static void *take(parser *self, size_t count, size_t size) {
    void *memory = mote_arena_take(&self->tree->arena, count, size);
    if (!memory) self->status = mote_fail_memory(self->error);
    return memory;
}

/* The bytes of the word or number at `start`, as far as a message would quote it. */
static int word_length(const char *start) {
    const char *end = start;
    for (const char *next = end; next - start < LONGEST_QUOTE; end = next) {
        uint32_t c = mote_utf8_read(&next);
        if (!mote_is_key_character(c) && c != '.' && c != '-' && c != '+') break;
    }
    return (int)(end - start);
}

static bool refuse_unexpected(parser *self, const char *wanted) {
    const char *at = self->at, *next = at;
    uint32_t character = mote_utf8_read(&next);
    if (!character) return refuse(self, at, "expected %s, but the text ends", wanted);
    if (at[0] == '/' && at[1] == '*') return refuse(self, at, "this comment is never closed; end it with */");
    if (character == '#')
        return refuse(self, at, "expected %s, not \"#\"; a colour goes in quotes, and a comment starts with //",
                      wanted);
    if (character == '"' || character == '\'') return refuse(self, at, "expected %s before this string", wanted);
    if (character < ' ' || character == 0x7f) {
        return refuse(self, at, "expected %s, not the control character U+%04X", wanted, (unsigned)character);
    }
    int length = word_length(at);
    if (length || character < 0x80)
        return refuse(self, at, "expected %s, not \"%.*s\"", wanted, length ? length : 1, at);
    return refuse(self, at, "expected %s, not \"%.*s\" (U+%04X); quotes and punctuation must be plain ASCII", wanted,
                  (int)(next - at), at, (unsigned)character);
}

static bool check_encoding(parser *self) {
    for (const char *at = self->tree->text, *end = at + self->tree->size; at < end;) {
        const char *start = at;
        uint32_t character = mote_utf8_read(&at);
        if (!character) return refuse(self, start, "a zero byte; the file must be text, in UTF-8 or UTF-16");
        if (character == BAD_CHARACTER) {
            return refuse(self, start, "the byte 0x%02X is not UTF-8; save the file as UTF-8", (unsigned char)*start);
        }
    }
    return true;
}

/* Copies the characters from `at` to `end`, which have been checked, with their escapes undone. */
static const char *unescape(parser *self, const char *at, const char *end, int *count) {
    char *copy = take(self, (size_t)(end - at) + 1, 1);
    if (!copy) return NULL;
    size_t size = 0;
    while (at < end) {
        uint32_t character = mote_read_escaped(&at);
        if (character != LINE_CONTINUATION) size += mote_utf8_write(character, copy + size);
    }
    if (count) *count = (int)size;
    return copy;
}

static bool parse_string(parser *self, const char **string, int *count) {
    const char *open = self->at++;
    while (*self->at != *open) {
        const char *start = self->at;
        if (!*start || *start == '\n' || *start == '\r') {
            return refuse(self, open, "this string is not closed; end it with %c, or end each of its lines with \\",
                          *open);
        }
        uint32_t character = mote_read_escaped(&self->at);
        /* Whoever reads it as a C string would lose the rest. */
        if (!character)
            return refuse(self, start, "a string cannot hold the character U+0000; for a backslash, write \\\\");
        if (character == BAD_CHARACTER) {
            return refuse(self, start, "\"\\%.1s\" does not start a valid escape here; for a backslash, write \\\\",
                          start + 1);
        }
    }
    *string = unescape(self, open + 1, self->at++, count);
    return *string != NULL;
}

static bool parse_key(parser *self, const char **key, bool after_number) {
    const char *start = self->at;
    if (*start == '"' || *start == '\'') return parse_string(self, key, NULL);
    if (after_number && is_digit((uint32_t)*start)) {
        return refuse(
            self, start,
            "expected a key, not \"%.*s\"; a fraction takes a point, as 40.5, and a vector takes brackets, as [1, 2, 3]",
            word_length(start), start);
    }
    for (const char *next = start; *next != '\\' || next[1] == 'u'; self->at = next) {
        uint32_t character = mote_read_escaped(&next);
        if (!mote_is_key_character(character) || (self->at == start && is_digit(character))) break;
    }
    if (self->at == start) return refuse_unexpected(self, "a key or \"}\"");
    *key = unescape(self, start, self->at, NULL);
    return *key != NULL;
}

static bool read_word(parser *self, const char *word) {
    size_t length = strlen(word);
    if (!mote_word_matches(self->at, length, word) || word_length(self->at + length)) return false;
    self->at += length;
    return true;
}

static bool read_magnitude(parser *self, double *value) {
    const char *at = self->at;
    if (at[0] == '0' && (at[1] == 'x' || at[1] == 'X') && mote_hex_digit(at[2]) >= 0) {
        for (at += 2; mote_hex_digit(*at) >= 0; at++) *value = *value * 16 + mote_hex_digit(*at);
    } else if (read_word(self, "Infinity") || read_word(self, "NaN")) {
        *value = *at == 'N' || *at == 'n' ? (double)NAN : (double)INFINITY;
        return true;
    } else {
        at += mote_decimal_parse(at, self->tree->size - offset_of(self, at), value);
    }
    if (at == self->at || word_length(at)) return false;
    self->at = at;
    return true;
}

static bool parse_number(parser *self, mote_node *node) {
    const char *start = self->at;
    self->at += *start == '-' || *start == '+';
    if (self->at[0] == '0' && is_digit((uint32_t)self->at[1])) {
        return refuse(self, start, "\"%.*s\" has a leading zero; leave it out", word_length(start), start);
    }
    if (read_magnitude(self, &node->number)) {
        node->type = MOTE_NODE_NUMBER;
        if (*start == '-') node->number = -node->number;
        return true;
    }
    int length = word_length(start);
    if (!length) return refuse_unexpected(self, "a value");
    if (is_digit((uint32_t)*self->at) || *self->at == '.') {
        return refuse(self, start, "\"%.*s\" is not a number; write one as 12, -0.5 or 1e3, with no unit", length,
                      start);
    }
    return refuse(self, start, "%.*s is not a value; a word, name or formula goes in quotes, as \"%.*s\"", length,
                  start, length, start);
}

static bool parse_value(parser *self, mote_node *node, int depth);

static bool parse_member(parser *self, const mote_node *parent, const mote_node *previous, mote_node *member,
                         int depth) {
    member->key_start = offset_of(self, self->at);
    if (parent->type == MOTE_NODE_OBJECT) {
        if (!parse_key(self, &member->key, previous && previous->type == MOTE_NODE_NUMBER)) return false;
        self->at = mote_skip_blanks(self->at);
        if (*self->at != ':') return refuse_unexpected(self, "\":\" after the key");
        self->at = mote_skip_blanks(self->at + 1);
    }
    return parse_value(self, member, depth);
}

static bool refuse_unclosed(parser *self, const mote_node *node, char close) {
    mote_place open = mote_tree_place(self->tree, node->start);
    char wanted[96];
    (void)snprintf(wanted, sizeof wanted, "\"%c\" to close the \"%c\" of line %d, column %d", close,
                   self->tree->text[node->start], open.line, open.column);
    return refuse_unexpected(self, wanted);
}

static bool parse_members(parser *self, mote_node *node, int depth) {
    if (depth > MAX_NESTING) {
        return refuse(self, self->at, "lists and objects are nested deeper than the limit of %d", MAX_NESTING);
    }
    node->type = *self->at == '[' ? MOTE_NODE_LIST : MOTE_NODE_OBJECT;
    char close = node->type == MOTE_NODE_LIST ? ']' : '}';
    mote_node *previous = NULL;
    bool separated = true;
    for (self->at = mote_skip_blanks(self->at + 1); *self->at != close; node->count++) {
        if (!*self->at || *self->at == ']' || *self->at == '}') return refuse_unclosed(self, node, close);
        if (!separated) return refuse_unexpected(self, close == ']' ? "\",\" or \"]\"" : "\",\" or \"}\"");
        mote_node *member = take(self, 1, sizeof *member);
        if (!member || !parse_member(self, node, previous, member, depth)) return false;
        *(previous ? &previous->next : &node->first) = member;
        previous = member;
        self->at = mote_skip_blanks(self->at);
        separated = *self->at == ',';
        if (separated) self->at = mote_skip_blanks(self->at + 1);
    }
    self->at++;
    return true;
}

static bool parse_value(parser *self, mote_node *node, int depth) {
    char first = *self->at;
    node->start = offset_of(self, self->at);
    if (first == '{' || first == '[') {
        if (!parse_members(self, node, depth + 1)) return false;
    } else if (first == '"' || first == '\'') {
        node->type = MOTE_NODE_STRING;
        if (!parse_string(self, &node->string, &node->count)) return false;
    } else if (read_word(self, "true") || read_word(self, "false")) {
        node->type = MOTE_NODE_BOOLEAN;
        node->number = first == 't' || first == 'T';
    } else if (!read_word(self, "null") && !parse_number(self, node)) {
        return false;
    }
    node->end = offset_of(self, self->at);
    return true;
}

mote_status mote_tree_parse(mote_tree *tree, mote_error *error) {
    parser self = {tree, tree->text, error, MOTE_OK};
    if (!check_encoding(&self)) return self.status;
    self.at = mote_skip_blanks(self.at);
    tree->root = take(&self, 1, sizeof *tree->root);
    if (!tree->root || !parse_value(&self, tree->root, 0)) return self.status;
    tree->root->key_start = tree->root->start;
    self.at = mote_skip_blanks(self.at);
    if (*self.at) refuse_unexpected(&self, "the end of the text");
    return self.status;
}
