#include "import/unity/documents.h"

#include "base/decimal.h"

#include <stdlib.h>
#include <yaml.h>

enum { MOST_DEPTH = 32, MOST_KEYS = 512 };

#define HEADER "--- !u!"

/* A header is "--- !u!4 &123", and then perhaps "stripped". A .meta file has none. */
static unity_document *begin_document(unity_file *file, const char *line, size_t length, int number) {
    mote_importer *importer = file->importer;
    unity_document *document = mote_importer_take(importer, 1, sizeof *document);
    if (!document || !scratch_push(importer, &file->documents, document)) return NULL;
    *document = (unity_document){
        .id = "", .start = (size_t)(line - file->source->text) + length, .end = file->source->size, .line = number};
    const char *id = memchr(line, '&', length);
    if (!id) return document;
    size_t digits = strspn(++id, "-0123456789");
    document->kind = (int)clamp((double)strtol(line + strlen(HEADER), NULL, 10), 0, LARGEST_NUMBER);
    document->id = mote_importer_copy(importer, id, digits);
    document->is_stripped = strncmp(id + digits, " stripped", strlen(" stripped")) == 0;
    mote_memo_set(importer, &file->by_id, document->id, document);
    return document;
}

unity_file *mote_unity_read(mote_importer *importer, mote_foreign_file *source) {
    if (source->parsed) return source->parsed;
    unity_file *file =
        source->text || mote_foreign_decode(importer, source) ? mote_importer_take(importer, 1, sizeof *file) : NULL;
    if (!file) return NULL;
    *file = (unity_file){importer, source};
    unity_document *last = NULL;
    const char *line = source->text;
    for (int number = 1; *line && !has_failed(importer); number++) {
        size_t length = strcspn(line, "\r\n");
        if (strncmp(line, HEADER, strlen(HEADER)) == 0) {
            if (last) last->end = (size_t)(line - source->text);
            last = begin_document(file, line, length, number);
        } else if (strncmp(line, "<<<<<<<", strlen("<<<<<<<")) == 0) {
            mote_importer_refuse(importer, (mote_place){source->path, number, 1}, "a merge has left a conflict here");
        }
        line += length + (line[length] == '\r');
        line += *line == '\n';
    }
    if (!last) begin_document(file, source->text, 0, 1);
    if (source == &importer->file && line < source->text + source->size)
        mote_importer_refuse(importer, place_at(importer, (size_t)(line - source->text)),
                             "there is a zero byte here; the file is damaged");
    source->parsed = file;
    return has_failed(importer) ? NULL : file;
}

typedef struct {
    unity_file *file;
    int first_line;
    yaml_parser_t yaml;
} parser;

/* What is kept of one of libyaml's events. */
typedef struct {
    yaml_event_type_t type;
    const char *text;
    int line;
} event;

/* YAML_NO_EVENT after a failure. */
static event next_event(parser *self) {
    mote_importer *importer = self->file->importer;
    yaml_event_t given;
    if (has_failed(importer)) return (event){YAML_NO_EVENT};
    if (!yaml_parser_parse(&self->yaml, &given)) {
        yaml_mark_t mark = self->yaml.problem_mark;
        if (self->yaml.error == YAML_MEMORY_ERROR) mote_importer_out_of_memory(importer);
        mote_importer_refuse(
            importer, (mote_place){self->file->source->path, self->first_line + (int)mark.line, 1 + (int)mark.column},
            "this is not YAML as Unity writes it: %s", self->yaml.problem ? self->yaml.problem : "");
        return (event){YAML_NO_EVENT};
    }
    event kept = {given.type, "", self->first_line + (int)given.start_mark.line};
    if (given.type == YAML_SCALAR_EVENT)
        kept.text = mote_importer_copy(importer, (const char *)given.data.scalar.value, given.data.scalar.length);
    yaml_event_delete(&given);
    return kept;
}

static bool begins_value(event at) {
    return at.type == YAML_SCALAR_EVENT || at.type == YAML_ALIAS_EVENT || at.type == YAML_MAPPING_START_EVENT ||
           at.type == YAML_SEQUENCE_START_EVENT;
}

static unity_value *read_value(parser *self, event start, const char *key, int depth) {
    mote_importer *importer = self->file->importer;
    bool is_map = start.type == YAML_MAPPING_START_EVENT,
         is_scalar = !is_map && start.type != YAML_SEQUENCE_START_EVENT;
    unity_value *value = mote_importer_take(importer, 1, sizeof *value);
    if (!value) return NULL;
    *value = (unity_value){key, is_scalar ? start.text : NULL, .file = self->file, .line = start.line};
    if (is_scalar) return value;
    if (depth == MOST_DEPTH)
        mote_importer_refuse(importer, unity_place(value), "values are nested deeper than the limit of %d", MOST_DEPTH);
    unity_value **end = &value->first;
    for (event at = next_event(self); begins_value(at); at = next_event(self)) {
        if (is_map && at.type != YAML_SCALAR_EVENT)
            mote_importer_refuse(importer, unity_place(value), "a key here is not a word");
        *end = read_value(self, is_map ? next_event(self) : at, is_map ? at.text : "", depth + 1);
        if (*end) end = &(*end)->next;
    }
    return value;
}

unity_value *mote_unity_body(unity_file *file, unity_document *document) {
    if (document->body || has_failed(file->importer)) return document->body;
    parser self = {file, document->line};
    if (!yaml_parser_initialize(&self.yaml)) {
        mote_importer_out_of_memory(file->importer);
        return NULL;
    }
    yaml_parser_set_input_string(&self.yaml, (const unsigned char *)file->source->text + document->start,
                                 document->end - document->start);
    event at = next_event(&self);
    while (at.type == YAML_STREAM_START_EVENT || at.type == YAML_DOCUMENT_START_EVENT) at = next_event(&self);
    unity_value *whole = read_value(&self, at, "", 0);
    yaml_parser_delete(&self.yaml);
    if (has_failed(file->importer)) return NULL;
    document->body = *document->id && whole->first ? whole->first : whole;
    return document->body;
}

unity_value *mote_unity_get(const unity_value *map, const char *path) {
    size_t length = strcspn(path, ".");
    unity_value *member = map ? map->first : NULL;
    for (int i = 0; member && i < MOST_KEYS; i++, member = member->next) {
        if (strncmp(member->key, path, length) == 0 && !member->key[length])
            return path[length] ? mote_unity_get(member, path + length + 1) : member;
    }
    return NULL;
}

double mote_unity_number(const unity_value *map, const char *path, double usual) {
    enum { LONGEST = 64 };
    const unity_value *value = *path ? mote_unity_get(map, path) : map;
    if (!value) return usual;
    const char *text = value->text ? value->text : "{...}", *digits = text + (*text == '-');
    size_t length = 0;
    while (length < LONGEST && digits[length]) length++;
    double number = LARGEST_NUMBER;
    if (strcmp(digits, "NaN") == 0) return 0;
    if (strcmp(digits, "Infinity") == 0 || (length && mote_decimal_parse(digits, length, &number) == length))
        return fmin(number, LARGEST_NUMBER) * (*text == '-' ? -1 : 1);
    mote_importer_refuse(value->file->importer, unity_place(value), "%s is \"%s\"; it must be a number such as -0.5",
                         excerpt_of(value->key).text, excerpt_of(text).text);
    return usual;
}

void mote_unity_vector(const unity_value *map, const char *letters, double *out) {
    for (int i = 0; letters[i]; i++) out[i] = mote_unity_number(map, (char[]){letters[i], 0}, out[i]);
}
