/* Understanding values, and following references. */
#include "import/godot/resources.h"

#include "base/decimal.h"
#include "base/words.h"

static bool starts_with(const godot_value *value, const char *word) {
    return strncmp(value->start, word, strlen(word)) == 0;
}

/* The last with this key. */
static godot_value *find(const godot_values *values, const char *key) {
    size_t low = 0, high = values->count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (strcmp(values->items[middle].key, key) <= 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low && strcmp(values->items[low - 1].key, key) == 0 ? &values->items[low - 1] : NULL;
}

godot_value *mote_godot_value(const godot_section *section, const char *key) {
    for (; section; section = section->base) {
        godot_value *value = find(&section->values, key);
        if (value) return starts_with(value, "null") ? NULL : value;
    }
    return NULL;
}

godot_value *mote_godot_attribute(const godot_section *section, const char *key) {
    return section ? find(&section->header, key) : NULL;
}

static mote_place place_of(const godot_value *value) {
    godot_file *file = value->file;
    return mote_foreign_place(file->importer, file->source, (size_t)(value->start - file->source->text));
}

/* The closing quote of the string that opens at `at`. The parser has seen that there is one. */
static const char *string_end(const char *at) {
    for (at++; *at != '"'; at++) at += *at == '\\';
    return at;
}

godot_value mote_godot_member(const godot_value *dictionary, const char *key) {
    godot_value member = {key};
    int depth = 0;
    for (const char *at = dictionary ? dictionary->start : NULL; at && at < dictionary->end; at++) {
        if (*at == '"') {
            const char *name = at + 1;
            at = string_end(at);
            if (depth == 1 && at[1] == ':' && mote_word_matches(name, (size_t)(at - name), key))
                member = (godot_value){key, dictionary->file, at + 2, dictionary->end};
        }
        depth += (*at == '(' || *at == '[' || *at == '{') - (*at == ')' || *at == ']' || *at == '}');
        if (!member.start || depth > 1 || *at != ',') continue;
        member.end = at;
        break;
    }
    return member;
}

const char *mote_godot_string(godot_value *value) {
    if (!value || !value->start) return "";
    if (value->string) return value->string;
    const char *quote = memchr(value->start, '"', (size_t)(value->end - value->start));
    const char *end = quote ? string_end(quote) : NULL;
    char *out = quote ? mote_importer_take(value->file->importer, (size_t)(end - quote), 1) : NULL;
    value->string = out ? out : "";
    for (const char *at = quote; out && ++at < end;) {
        at += *at == '\\';
        *out++ = *at;
    }
    return value->string;
}

static bool is_word_character(char c) {
    return c == '_' || (c >= '0' && c <= '9') || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z');
}

/* Moves past a string, a word, a number or a mark. Returns whether it was a number. */
static bool read_token(const char **at, const char *end, double *number) {
    const char *start = *at, *digits = start + (*start == '-');
    size_t length = mote_decimal_parse(digits, (size_t)(end - digits), number);
    if (length) {
        *number = fmin(*number, LARGEST_NUMBER) * (*start == '-' ? -1 : 1);
        *at = digits + length;
        return true;
    }
    while (start + length < end && is_word_character(start[length])) length++;
    *at = *start == '"' ? string_end(start) + 1 : start + MAX(length, 1);
    *number = mote_word_matches(start, length, "true");
    return *number != 0 || mote_word_matches(start, length, "false");
}

const double *mote_godot_numbers(godot_value *value, size_t *count) {
    *count = 0;
    if (!value || !value->start) return NULL;
    if (!value->numbers) {
        double number;
        size_t total = 0;
        for (const char *at = value->start; at < value->end;) total += read_token(&at, value->end, &number);
        double *numbers = mote_importer_take(value->file->importer, total + 1, sizeof *numbers);
        for (const char *at = value->start; numbers && at < value->end;)
            value->number_count += read_token(&at, value->end, &numbers[value->number_count]);
        value->numbers = numbers;
    }
    *count = value->number_count;
    return value->numbers;
}

void mote_godot_vector(const godot_section *section, const char *key, double *out, int count) {
    godot_value *value = mote_godot_value(section, key);
    size_t found;
    const double *numbers = mote_godot_numbers(value, &found);
    if (found == (size_t)count) {
        memcpy(out, numbers, found * sizeof *out);
    } else if (value) {
        mote_importer_refuse(value->file->importer, place_of(value), "%s is %s; it must be %d number%s such as -0.5",
                             key, mote_excerpt_of(value->start, (size_t)(value->end - value->start)).text, count,
                             count > 1 ? "s" : "");
    }
}

double mote_godot_number(const godot_section *section, const char *key, double usual) {
    mote_godot_vector(section, key, &usual, 1);
    return usual;
}

const char *mote_godot_path(const godot_section *external) {
    godot_value *value = mote_godot_attribute(external, "path");
    if (!value) return NULL;
    mote_importer *importer = value->file->importer;
    const char *path = mote_godot_string(value), *own = value->file->source->path;
    if (strncmp(path, "res://", 6) == 0) return path + 6;
    char real[PATH_SIZE];
    if (!importer->project || importer->options.read_file || !mote_system_resolve(own, real)) return path;
    return mote_importer_format(importer, "%.*s%s", (int)(file_name_of(real) - real), real, path);
}

godot_file *mote_godot_open(const godot_section *external) {
    const char *path = mote_godot_path(external), *extension = path ? path + stem_length(path) : "";
    if (strcmp(extension, ".tres") != 0 && strcmp(extension, ".tscn") != 0) return NULL;
    mote_importer *importer = mote_godot_attribute(external, "path")->file->importer;
    mote_foreign_file *source = mote_foreign_open(importer, path, external->place);
    if (source && !source->parsed && mote_foreign_decode(importer, source))
        source->parsed = mote_godot_parse(importer, source);
    return source ? source->parsed : NULL;
}

const godot_section *mote_godot_reference(godot_value *value) {
    if (!value) return NULL;
    const mote_memo *table = starts_with(value, "ExtResource") ? &value->file->external : &value->file->internal;
    const godot_section *section = mote_memo_find(table, mote_godot_string(value));
    if (!section) {
        mote_importer_refuse(value->file->importer, place_of(value), "%s is %s, which is not a resource of this file",
                             excerpt_of(value->key).text,
                             mote_excerpt_of(value->start, (size_t)(value->end - value->start)).text);
    }
    return section;
}

const godot_section *mote_godot_resource(const godot_section *section, const char *key) {
    section = mote_godot_reference(mote_godot_value(section, key));
    const godot_file *file = mote_godot_open(section);
    return file && file->resource ? file->resource : section;
}
