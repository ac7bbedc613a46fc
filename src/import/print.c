#include "import/print.h"

enum { LINE_WIDTH = 120, INDENT = 2, LONGEST_CLOSING = 8 };

typedef struct {
    mote_importer *importer;
    bool stand_ins;
    mote_bytes *out;
    size_t line_start;
} printer;

static void put_bytes(printer *self, const char *bytes, size_t size) {
    if (self->out->count + size > MOST_BYTES) {
        mote_importer_refuse(self->importer, NOWHERE, "%s would be larger than an effect's limit of 64 MiB%s",
                             self->importer->effect_name,
                             self->importer->options.embed_textures ? "; import it, which keeps its art apart" : "");
    }
    if (!has_failed(self->importer)) mote_importer_append(self->importer, self->out, bytes, size);
}

static void put(printer *self, const char *text) {
    put_bytes(self, text, strlen(text));
}

static void start_line(printer *self, int depth) {
    put(self, "\n");
    self->line_start = self->out->count;
    for (int i = 0; i < depth * INDENT; i++) put(self, " ");
}

/* What is left of the line. */
static int room(const printer *self) {
    return LINE_WIDTH - (int)MIN(self->out->count - self->line_start, LINE_WIDTH);
}

/* The width of a value on one line, with its key. It stops counting beyond a line's. */
static int width_of(const mote_json *value) {
    int width = value->key ? (int)strlen(value->key) + 2 : 0;
    if (value->stand_in) return width + 20; /* so that a file is laid out alike whether or not its art is embedded */
    if (value->text) return width + (int)MIN(strlen(value->text), LINE_WIDTH) + (value->kind == JSON_STRING ? 2 : 0);
    if (value->is_tall) return LINE_WIDTH + 1;
    width += value->kind == JSON_OBJECT ? 2 : 0;
    for (const mote_json *member = value->first; member && width <= LINE_WIDTH; member = member->next)
        width += width_of(member) + 2;
    return width;
}

/* The importers pass only printable text, so these are the only escapes. */
static void print_string(printer *self, const char *text) {
    put(self, "\"");
    while (*text) {
        size_t length = strcspn(text, "\"\\");
        put_bytes(self, text, length);
        text += length;
        if (*text) put(self, *text++ == '"' ? "\\\"" : "\\\\");
    }
    put(self, "\"");
}

/* Whether all but the last member can stay on this line, with the last one opening at its end. */
static bool can_hug(const printer *self, const mote_json *container) {
    if (container->is_tall) return false;
    if (container->kind == JSON_LIST) return container->first->is_tall;
    int width = LONGEST_CLOSING;
    for (const mote_json *member = container->first; member->next; member = member->next) width += width_of(member) + 2;
    return width + (int)strlen(container->last->key) < room(self);
}

static void print_value(printer *self, const mote_json *value, int depth) {
    bool fits = width_of(value) < room(self);
    if (value->key) {
        put(self, value->key);
        put(self, ": ");
    }
    if (value->text) {
        (value->kind == JSON_BARE ? put : print_string)(self, self->stand_ins && value->stand_in ? value->stand_in
                                                                                                 : value->text);
        return;
    }
    bool is_object = value->kind == JSON_OBJECT, runs_on = fits || can_hug(self, value);
    put(self, !is_object ? "[" : runs_on ? "{ " : "{");
    for (const mote_json *member = value->first; member; member = member->next) {
        /* Keys of a curve, and points, fill their lines. */
        bool fills = !is_object && !value->is_tall && member->kind != JSON_OBJECT && width_of(member) + 2 < room(self);
        if (!runs_on && (member == value->first || !fills)) {
            start_line(self, depth + 1);
        } else if (member != value->first) {
            put(self, " ");
        }
        print_value(self, member, depth + !runs_on);
        if (member->next || !runs_on) put(self, ",");
    }
    if (!runs_on) start_line(self, depth);
    put(self, !is_object ? "]" : runs_on ? " }" : "}");
}

bool mote_json_print(mote_importer *importer, const mote_json *value, bool stand_ins, mote_bytes *out) {
    printer self = {importer, stand_ins, out, out->count};
    if (value) print_value(&self, value, 0);
    put(&self, "\n");
    return !has_failed(importer);
}
