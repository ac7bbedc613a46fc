#include "import/presets/tokens.h"

#include "base/decimal.h"
#include "base/unicode.h"

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static bool is_ascii_word(char c) {
    return ((c | 0x20) >= 'a' && (c | 0x20) <= 'z') || is_digit(c) || c == '_' || c == '$';
}

static const char *skip_word(const char *at) {
    for (const char *next = at;; at = next) {
        uint32_t c = mote_utf8_read(&next);
        bool is_wide_mark = (c >= 0x2000 && c <= 0x303f) || (c >= 0xff00 && c <= 0xff20);
        if (c < 0x80 ? !is_ascii_word((char)c) : mote_is_space(c) || is_wide_mark) return at;
    }
}

static bool follows(const mote_scanner *scanner, const char *word) {
    size_t length = strlen(word);
    return (size_t)(scanner->at - scanner->text) >= length && memcmp(scanner->at - length, word, length) == 0;
}

/* In prose, an opening may be no comment at all. One that is never closed is taken not to be. */
static bool skip_block_comment(mote_scanner *scanner, int kind, const char *opening, const char *closing) {
    size_t inside = (size_t)(scanner->at - scanner->text) + 2, *unclosed_from = &scanner->unclosed_from[kind];
    if ((*unclosed_from && inside >= *unclosed_from) || strncmp(scanner->at, opening, strlen(opening)) != 0)
        return false;
    for (const char *at = scanner->text + inside; at < scanner->end; at++) {
        if (*at != *closing || strncmp(at, closing, strlen(closing)) != 0) continue;
        scanner->at = at + strlen(closing);
        return true;
    }
    *unclosed_from = inside;
    return false;
}

static bool skip_blank(mote_scanner *scanner) {
    const char *at = scanner->at, *next = at;
    if (mote_is_space(mote_utf8_read(&next))) {
        scanner->at = next;
        return true;
    }
    if (at[0] == '/' && at[1] == '/' && !follows(scanner, "http:") && !follows(scanner, "https:")) {
        while (*scanner->at && *scanner->at != '\n' && *scanner->at != '\r') scanner->at++;
        return true;
    }
    if (at[0] == '<') return skip_block_comment(scanner, 1, "<!--", "-->");
    bool is_glob = at[0] == '/' && at[1] == '*' && at[2] == '.' && at > scanner->text && is_ascii_word(at[-1]);
    return at[0] == '/' && !is_glob && skip_block_comment(scanner, 0, "/*", "*/");
}

/* Where the string that starts here is closed. NULL for an apostrophe, or a quote that its line does not close. */
static const char *closing_quote(const mote_scanner *scanner) {
    char quote = *scanner->at;
    if (quote != '"' && quote != '\'' && quote != '`') return NULL;
    if (quote == '\'' && scanner->at > scanner->text && is_ascii_word(scanner->at[-1])) return NULL;
    for (const char *at = scanner->at + 1; *at && *at != '\n' && *at != '\r'; at++) {
        if (*at == quote) return at;
        if (*at == '\\' && at[1]) at++;
    }
    return NULL;
}

void mote_scan(mote_scanner *scanner) {
    bool starts_line = scanner->at == scanner->text;
    for (char c = *scanner->at; scanner->at < scanner->end && skip_blank(scanner); c = *scanner->at) {
        if (c == '\n' || c == '\r') starts_line = true;
    }
    const char *start = scanner->at, *end = start;
    mote_token_kind kind = TOKEN_MARK;
    const char *quote = closing_quote(scanner);
    if (start == scanner->end) {
        kind = TOKEN_END;
    } else if (quote) {
        kind = TOKEN_STRING;
        start++;
        end = quote;
    } else if (is_digit(*start) || (*start == '.' && is_digit(start[1]))) {
        double unused;
        kind = TOKEN_NUMBER;
        end = skip_word(start + mote_decimal_parse(start, (size_t)(scanner->end - start), &unused));
    } else if ((end = skip_word(start)) > start) {
        kind = TOKEN_WORD;
    } else if (mote_utf8_read(&end) == '\\' && end < scanner->end) {
        end++; /* in a regular expression, it may hide a quote, a brace or a slash */
    }
    scanner->token = (mote_token){kind, start, (size_t)(end - start), starts_line};
    scanner->at = end + (kind == TOKEN_STRING);
}

mote_scanner mote_scanner_at(mote_importer *importer, const char *start) {
    mote_scan_record *record = importer->format_state;
    mote_scanner scanner = {importer->file.text, start, importer->file.text + importer->file.size,
                            record->unclosed_from};
    mote_scan(&scanner);
    return scanner;
}
