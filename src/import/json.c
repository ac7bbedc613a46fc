#include "import/json.h"

typedef struct {
    mote_importer *importer;
    const char *at;
    va_list arguments;
} pattern_reader;

mote_decimal mote_number_text(double number) {
    const double largest = 1e30; /* the product of a few such still fits a double, and one fits a float */
    number = isnan(number) ? 0 : clamp(number, -largest, largest);
    double scale = 1;
    while (scale < 1e9 && fabs(number) * scale < 1e5) scale *= 10;
    return mote_decimal_format(round(number * scale) / scale + 0.0);
}

static mote_json *keep(mote_importer *importer, mote_json value) {
    mote_json *kept = mote_importer_take(importer, 1, sizeof *kept);
    if (kept) *kept = value;
    return kept;
}

static mote_json *scalar(mote_importer *importer, mote_json_kind kind, const char *text, size_t length) {
    return keep(importer, (mote_json){kind, .text = mote_importer_copy(importer, text, length)});
}

static mote_json *number_of(mote_importer *importer, double number) {
    mote_decimal printed = mote_number_text(number);
    return scalar(importer, JSON_BARE, printed.text, strlen(printed.text));
}

/* Each container holds its own copy of a member, so that one value may be used in several places. */
static void append(mote_importer *importer, mote_json *container, const char *key, const mote_json *value) {
    mote_json *member = container && value && (value->text || value->first) ? keep(importer, *value) : NULL;
    if (!member) return;
    member->key = key;
    member->next = NULL;
    *(container->last ? &container->last->next : &container->first) = member;
    container->last = member;
}

static bool accept(pattern_reader *self, const char *word) {
    self->at += strspn(self->at, " ");
    if (strncmp(self->at, word, strlen(word)) != 0) return false;
    self->at += strlen(word);
    return true;
}

/* Returns the length of what lies before the first of `ends`, and moves past it. */
static size_t skip_to(pattern_reader *self, const char *ends) {
    size_t length = strcspn(self->at, ends);
    self->at += length;
    return length;
}

static void read_members(pattern_reader *self, mote_json *container, bool has_keys);

static mote_json *read_value(pattern_reader *self) {
    mote_importer *importer = self->importer;
    if (accept(self, "%v")) return va_arg(self->arguments, mote_json *);
    if (accept(self, "%g")) return number_of(importer, va_arg(self->arguments, double));
    if (accept(self, "%d")) return number_of(importer, va_arg(self->arguments, int));
    if (accept(self, "%b")) return va_arg(self->arguments, int) ? keep(importer, (mote_json){.text = "true"}) : NULL;
    if (accept(self, "%s")) {
        const char *text = va_arg(self->arguments, const char *);
        return text ? scalar(importer, JSON_STRING, text, strlen(text)) : NULL;
    }
    bool is_object = accept(self, "{");
    if (is_object || accept(self, "[")) {
        mote_json *container = keep(importer, (mote_json){is_object ? JSON_OBJECT : JSON_LIST});
        read_members(self, container, is_object);
        accept(self, is_object ? "}" : "]");
        return container;
    }
    bool is_string = accept(self, "'");
    const char *start = self->at;
    size_t length = skip_to(self, is_string ? "'" : ",]} ");
    self->at += is_string;
    return scalar(importer, is_string ? JSON_STRING : JSON_BARE, start, length);
}

static const char *read_key(pattern_reader *self) {
    const char *start = self->at;
    const char *key = accept(self, "%s") ? va_arg(self->arguments, const char *)
                                         : mote_importer_copy(self->importer, start, skip_to(self, ":"));
    accept(self, ":");
    return key;
}

static void read_members(pattern_reader *self, mote_json *container, bool has_keys) {
    if (strchr("]}", *self->at)) return;
    do {
        if (accept(self, "...")) {
            const mote_json *other = read_value(self);
            for (const mote_json *member = other ? other->first : NULL; member; member = member->next)
                append(self->importer, container, member->key, member);
        } else {
            const char *key = has_keys ? read_key(self) : NULL;
            append(self->importer, container, key, read_value(self));
        }
    } while (accept(self, ","));
}

mote_json *mote_json_of(mote_importer *importer, const char *pattern, ...) {
    pattern_reader self = {importer, pattern};
    va_start(self.arguments, pattern);
    mote_json *value = read_value(&self);
    va_end(self.arguments);
    return value;
}

void mote_json_add(mote_importer *importer, mote_json *container, const char *members, ...) {
    if (!container) return;
    pattern_reader self = {importer, members};
    va_start(self.arguments, members);
    read_members(&self, container, container->kind == JSON_OBJECT);
    va_end(self.arguments);
}

mote_json *mote_json_numbers(mote_importer *importer, const double *numbers, int count) {
    if (count == 1) return number_of(importer, *numbers);
    mote_json *list = keep(importer, (mote_json){JSON_LIST});
    for (int i = 0; i < count; i++) append(importer, list, NULL, number_of(importer, numbers[i]));
    return list;
}

/* Whether a formula has an operator outside all its brackets. Operators here always have spaces round them. */
static bool is_compound(const char *formula) {
    for (int depth = 0; *formula; formula++) {
        depth += (*formula == '(' || *formula == '[') - (*formula == ')' || *formula == ']');
        if (*formula == ' ' && !depth) return true;
    }
    return false;
}

static void write_text(mote_importer *importer, mote_bytes *out, const char *text) {
    mote_importer_append(importer, out, text, strlen(text));
}

static void write_operand(mote_importer *importer, mote_bytes *out, const mote_json *value, bool stands_alone) {
    if (!value) return;
    bool bracketed = value->text && !stands_alone && is_compound(value->text);
    write_text(importer, out, bracketed ? "(" : value->text ? "" : "[");
    if (value->text) write_text(importer, out, value->text);
    for (const mote_json *member = value->first; member; member = member->next) {
        write_operand(importer, out, member, true);
        if (member->next) write_text(importer, out, ", ");
    }
    write_text(importer, out, bracketed ? ")" : value->text ? "" : "]");
}

/* Whether the %v at `at` is a whole argument, or the whole right side of a statement. */
static bool stands_alone(const char *pattern, const char *at) {
    const char *before = at - (at > pattern && at[-1] == ' ');
    return (before == pattern || strchr("([,=", before[-1])) && strchr(")],;", at[2]);
}

mote_json *mote_formula_of(mote_importer *importer, const char *pattern, ...) {
    mote_bytes out = {0};
    pattern_reader self = {importer, pattern};
    va_start(self.arguments, pattern);
    while (*self.at) {
        const char *start = self.at;
        mote_importer_append(importer, &out, start, skip_to(&self, "%"));
        if (!*self.at) break;
        bool alone = self.at[1] != 'v' || stands_alone(pattern, self.at);
        write_operand(importer, &out, read_value(&self), alone);
    }
    va_end(self.arguments);
    mote_json *formula = scalar(importer, JSON_STRING, out.count ? out.items : "", out.count);
    mote_free(importer->allocator, out.items);
    return formula;
}

static bool same_text(const char *a, const char *b) {
    return a && b ? strcmp(a, b) == 0 : a == b;
}

bool mote_json_equal(const mote_json *a, const mote_json *b) {
    if (!a || !b) return a == b;
    if (a->kind != b->kind || !same_text(a->text, b->text)) return false;
    for (a = a->first, b = b->first; a && b; a = a->next, b = b->next) {
        if (!same_text(a->key, b->key) || !mote_json_equal(a, b)) return false;
    }
    return !a && !b;
}
