/* Cutting a file into sections and values. */
#include "import/godot/resources.h"

#include <stdlib.h>

#define BLANKS " \t\r\n"

typedef struct {
    godot_file *file;
    const char *at;
} parser;

static mote_place place_of(const parser *self, const char *at) {
    return mote_foreign_place(self->file->importer, self->file->source, (size_t)(at - self->file->source->text));
}

static bool refuse(const parser *self, const char *at, const char *fault) {
    return mote_importer_refuse(self->file->importer, place_of(self, at), "%s", fault);
}

static void skip_blanks(parser *self) {
    for (self->at += strspn(self->at, BLANKS); *self->at == ';'; self->at += strspn(self->at, BLANKS))
        self->at += strcspn(self->at, "\r\n");
}

static bool skip_string(parser *self) {
    const char *start = self->at++;
    while (*self->at && *self->at != '"') self->at += 1 + (self->at[0] == '\\' && self->at[1]);
    if (!*self->at) return refuse(self, start, "this string is not closed; the file may be cut short");
    self->at++;
    return true;
}

/* Moves to the first of `ends` that is outside all strings and brackets. */
static bool skip_value(parser *self, const char *ends) {
    const char *start = self->at;
    size_t depth = 0;
    while (*self->at && (depth || !strchr(ends, *self->at))) {
        char c = *self->at;
        if (c == '"') {
            if (!skip_string(self)) return false;
            continue;
        }
        if (c == '(' || c == '[' || c == '{') depth++;
        if ((c == ')' || c == ']' || c == '}') && depth-- == 0)
            return refuse(self, self->at, "this bracket closes none");
        self->at++;
    }
    if (depth) return refuse(self, start, "a bracket of this value is not closed; the file may be cut short");
    return self->at > start || refuse(self, start, "a value is missing here");
}

static bool read_pair(parser *self, godot_values *values, const char *ends) {
    mote_importer *importer = self->file->importer;
    const char *key = self->at;
    if (*key == '"' && !skip_string(self)) return false;
    self->at += strcspn(self->at, "=]" BLANKS);
    godot_value value = {mote_importer_copy(importer, key, (size_t)(self->at - key)), self->file};
    self->at += strspn(self->at, " \t");
    if (*self->at != '=') return refuse(self, key, "expected a key, an equals sign and a value");
    self->at += 1 + strspn(self->at + 1, " \t");
    value.start = self->at;
    if (!skip_value(self, ends)) return false;
    value.end = self->at;
    return scratch_push(importer, values, value);
}

/* Of two with one key, the later comes later. */
static int compare_keys(const void *a, const void *b) {
    const godot_value *first = a, *second = b;
    int order = strcmp(first->key, second->key);
    return order ? order : (first->start > second->start) - (first->start < second->start);
}

static void sort_values(godot_values *values) {
    if (values->count) qsort(values->items, values->count, sizeof *values->items, compare_keys);
}

static godot_section *read_section(parser *self) {
    mote_importer *importer = self->file->importer;
    const char *start = self->at++;
    godot_section *section = mote_importer_take(importer, 1, sizeof *section);
    if (!section) return NULL;
    self->at += strcspn(self->at, "]" BLANKS);
    section->tag = mote_importer_copy(importer, start + 1, (size_t)(self->at - start - 1));
    section->place = place_of(self, start);
    for (skip_blanks(self); *self->at != ']'; skip_blanks(self)) {
        if (!read_pair(self, &section->header, "]" BLANKS)) return NULL;
    }
    self->at++;
    for (skip_blanks(self); *self->at && *self->at != '['; skip_blanks(self)) {
        if (!read_pair(self, &section->values, "\r\n;")) return NULL;
    }
    sort_values(&section->header);
    sort_values(&section->values);
    section->type = mote_godot_string(mote_godot_attribute(section, "type"));
    return section;
}

static void file_section(godot_file *file, const godot_section *head, godot_section *section) {
    const char *id = mote_godot_string(mote_godot_attribute(section, "id"));
    if (strcmp(section->tag, "sub_resource") == 0) mote_memo_set(file->importer, &file->internal, id, section);
    if (strcmp(section->tag, "ext_resource") == 0) mote_memo_set(file->importer, &file->external, id, section);
    if (strcmp(section->tag, "node") == 0) (void)scratch_push(file->importer, &file->nodes, section);
    if (strcmp(section->tag, "resource") != 0) return;
    section->type = head->type;
    file->resource = section;
}

godot_file *mote_godot_parse(mote_importer *importer, mote_foreign_file *source) {
    enum { GODOT_4 = 3 };
    godot_file *file = mote_importer_take(importer, 1, sizeof *file);
    if (!file) return NULL;
    *file = (godot_file){importer, source};
    parser self = {file, source->text};
    skip_blanks(&self);
    const godot_section *head = *self.at == '[' ? read_section(&self) : NULL;
    size_t count;
    const double *format = mote_godot_numbers(mote_godot_attribute(head, "format"), &count);
    if (!head) {
        refuse(&self, self.at, "expected [gd_scene or [gd_resource");
    } else if (count && *format < GODOT_4) {
        mote_importer_refuse(importer, head->place, "this is from Godot 3 or before; open it in Godot 4, and save it");
    }
    while (head && *self.at && !has_failed(importer)) {
        godot_section *section = read_section(&self);
        if (section) file_section(file, head, section);
    }
    if (self.at < source->text + source->size) refuse(&self, self.at, "there is a zero byte here; the file is damaged");
    return has_failed(importer) ? NULL : file;
}
