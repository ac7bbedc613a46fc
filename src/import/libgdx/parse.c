/* A .p file is lines in a fixed order. libGDX ignores their labels, and so does this, except to tell which of the lines
 * that later releases added are there. */
#include "base/words.h"
#include "import/files.h"
#include "import/libgdx/libgdx.h"

enum { MOST_EMITTERS = 1024, MOST_KEYS = 4096, MOST_IMAGES = 256 };

typedef struct {
    const char *start, *end;
} span;

typedef struct {
    mote_importer *importer;
    span line;           /* the next one that is not blank, trimmed; empty at the end of the file */
    const char *rest;    /* what follows it */
    const char *section; /* for messages */
} parser;

static span trimmed(const char *start, const char *end) {
    while (start < end && (unsigned char)*start <= ' ') start++;
    while (start < end && (unsigned char)end[-1] <= ' ') end--;
    return (span){start, end};
}

static bool spells(span text, const char *word) {
    return mote_word_matches(text.start, (size_t)(text.end - text.start), word);
}

static bool at_end(const parser *self) {
    return self->line.start == self->line.end || has_failed(self->importer);
}

static void advance(parser *self) {
    const char *end = self->importer->file.text + self->importer->file.size;
    do {
        const char *stop = self->rest;
        while (stop < end && *stop != '\n' && *stop != '\r') stop++;
        self->line = trimmed(self->rest, stop);
        while (stop + 1 < end && stop[0] == '\r' && stop[1 + (stop[1] == '\r')] == '\n') stop++;
        self->rest = stop + (stop < end);
    } while (self->line.start == self->line.end && self->rest < end);
}

static mote_place place_now(const parser *self) {
    return place_at(self->importer, (size_t)(self->line.start - self->importer->file.text));
}

static void expected(parser *self, const char *what) {
    if (has_failed(self->importer)) return;
    mote_excerpt found = mote_excerpt_of(self->line.start, (size_t)(self->line.end - self->line.start));
    mote_importer_refuse(self->importer, place_now(self), "expected %s%s%s, but found %s", what,
                         self->section ? " in the section " : "", self->section ? self->section : "",
                         at_end(self) ? "the end of the file"
                                      : mote_importer_format(self->importer, "\"%s\"", found.text));
}

static const char *colon_of(const parser *self) {
    return memchr(self->line.start, ':', (size_t)(self->line.end - self->line.start));
}

static bool has_label(const parser *self, const char *label) {
    return !at_end(self) && colon_of(self) && spells(trimmed(self->line.start, colon_of(self)), label);
}

static span value_of(const parser *self) {
    return trimmed(colon_of(self) ? colon_of(self) + 1 : self->line.start, self->line.end);
}

static bool at_heading(const parser *self, const char *name) {
    span line = self->line;
    return !at_end(self) && line.end - line.start > 2 && *line.start == '-' && line.end[-1] == '-' &&
           spells(trimmed(line.start + 1, line.end - 1), name);
}

static void read_heading(parser *self, const char *name) {
    self->section = NULL;
    if (!at_heading(self, name)) expected(self, mote_importer_format(self->importer, "the heading \"- %s -\"", name));
    self->section = name;
    advance(self);
}

static double read_number(parser *self) {
    span text = value_of(self);
    bool is_negative = text.start < text.end && *text.start == '-';
    size_t length = (size_t)(text.end - text.start) - is_negative;
    double number = 0;
    if (!length || mote_decimal_parse(text.start + is_negative, length, &number) != length || number > LARGEST_NUMBER) {
        expected(self, "a number such as 12.5, of no more than 1e9,");
        return 0;
    }
    advance(self);
    return is_negative ? -number : number;
}

/* `words` ends with NULL. */
static int read_choice(parser *self, const char *const *words, const char *all) {
    for (int i = 0; words[i]; i++) {
        if (!spells(value_of(self), words[i])) continue;
        advance(self);
        return i;
    }
    expected(self, all);
    return 0;
}

static bool read_switch(parser *self) {
    return read_choice(self, (const char *[]){"false", "true", NULL}, "true or false");
}

static bool read_optional_switch(parser *self, const char *label, bool usual) {
    return has_label(self, label) ? read_switch(self) : usual;
}

/* A count, and that many numbers. */
static const double *read_numbers(parser *self, int most, int *count) {
    parser before = *self;
    double wanted = read_number(self);
    if (!is_within(wanted, 1, most))
        expected(&before, mote_importer_format(self->importer, "a count from 1 to %d", most));
    double *numbers =
        has_failed(self->importer) ? NULL : mote_importer_take(self->importer, (size_t)wanted, sizeof *numbers);
    *count = numbers ? (int)wanted : 0;
    for (int i = 0; i < *count; i++) numbers[i] = read_number(self);
    return numbers;
}

/* Returns the times, of which there are as many as it sets `count` to. Each has `width` of the values. */
static const double *read_keys(parser *self, int width, const double **values, int *count) {
    int value_count;
    *values = read_numbers(self, MOST_KEYS * width, &value_count);
    parser before = *self;
    const double *times = read_numbers(self, MOST_KEYS, count);
    if (*count * width > value_count) expected(&before, "no more times than there are values");
    if (has_failed(self->importer)) *count = 0;
    return times;
}

static mote_gdx_value read_value(parser *self, const char *section) {
    mote_gdx_value value = {section, place_now(self)};
    read_heading(self, section);
    value.is_active = read_optional_switch(self, "active", true);
    for (int i = 0; value.is_active && i < 2; i++) value.low[i] = read_number(self);
    if (value.is_active && !at_end(self) && colon_of(self)) {
        for (int i = 0; i < 2; i++) value.high[i] = read_number(self);
        value.is_relative = read_switch(self);
        int count;
        const double *shares, *times = read_keys(self, 1, &shares, &count);
        for (int i = 0; i < count; i++)
            mote_hermite_line_to(self->importer, &value.curve, clamp(times[i], 0, 1), shares[i]);
    }
    if (!value.curve.count) mote_hermite_line_to(self->importer, &value.curve, 0, 0);
    value.is_independent = read_optional_switch(self, "independent", false);
    return value;
}

static void read_shape(parser *self, mote_gdx_emitter *emitter) {
    read_heading(self, "Spawn Shape");
    (void)read_optional_switch(self, "active", true);
    emitter->shape = read_choice(self, (const char *[]){"point", "line", "square", "ellipse", NULL},
                                 "point, line, square or ellipse");
    if (emitter->shape != GDX_ELLIPSE) return;
    emitter->on_edges = read_switch(self);
    emitter->side = read_choice(self, (const char *[]){"both", "top", "bottom", NULL}, "both, top or bottom");
}

static void read_tint(parser *self, mote_gradient *tint) {
    read_heading(self, "Tint");
    if (!read_optional_switch(self, "active", true)) return;
    int count;
    const double *colors, *times = read_keys(self, 3, &colors, &count);
    for (int i = 0; i < count; i++, colors += 3) {
        mote_color_stop stop = {clamp(times[i], 0, 1), {colors[0], colors[1], colors[2]}};
        mote_gradient_add(self->importer, tint, stop, false);
    }
}

static void read_options(parser *self, mote_gdx_emitter *emitter) {
    read_heading(self, "Options");
    emitter->is_attached = read_switch(self);
    emitter->is_continuous = read_switch(self);
    emitter->is_aligned = read_switch(self);
    emitter->is_additive = read_switch(self);
    (void)read_switch(self); /* `behind`, which libGDX leaves to the game */
    emitter->is_premultiplied = read_optional_switch(self, "premultipliedAlpha", false);
    if (has_label(self, "spriteMode")) {
        emitter->sprite_mode =
            read_choice(self, (const char *[]){"single", "random", "animated", NULL}, "single, random or animated");
    }
}

static bool at_name(const parser *self) {
    parser ahead = *self;
    advance(&ahead);
    return at_heading(&ahead, "Delay");
}

static void read_images(parser *self, mote_gdx_emitter *emitter) {
    emitter->images_place = place_now(self);
    if (!at_heading(self, "Image Path") && !at_heading(self, "Image Paths")) return;
    for (advance(self); !at_end(self) && !at_heading(self, "Delay") && !at_name(self); advance(self)) {
        if (emitter->images.count == MOST_IMAGES) expected(self, "no more than 256 images");
        const char *path =
            mote_importer_copy(self->importer, self->line.start, (size_t)(self->line.end - self->line.start));
        (void)scratch_push(self->importer, &emitter->images, path);
    }
}

static mote_gdx_emitter read_emitter(parser *self) {
    mote_gdx_emitter emitter = {""};
    if (!at_heading(self, "Delay")) {
        emitter.name =
            mote_importer_copy(self->importer, self->line.start, (size_t)(self->line.end - self->line.start));
        advance(self);
    }
    emitter.delay = read_value(self, "Delay");
    emitter.duration = read_value(self, "Duration");
    read_heading(self, "Count");
    emitter.least = floor(clamp(read_number(self), 0, MOST_BIRTHS));
    emitter.most = floor(clamp(read_number(self), 0, MOST_BIRTHS));
    emitter.emission = read_value(self, "Emission");
    emitter.life = read_value(self, "Life");
    emitter.life_offset = read_value(self, "Life Offset");
    emitter.offset[0] = read_value(self, "X Offset");
    emitter.offset[1] = read_value(self, "Y Offset");
    read_shape(self, &emitter);
    emitter.spawn[0] = read_value(self, "Spawn Width");
    emitter.spawn[1] = read_value(self, "Spawn Height");
    emitter.scale[0] = read_value(self, at_heading(self, "Scale") ? "Scale" : "X Scale");
    if (at_heading(self, "Y Scale")) emitter.scale[1] = read_value(self, "Y Scale");
    emitter.velocity = read_value(self, "Velocity");
    emitter.angle = read_value(self, "Angle");
    emitter.rotation = read_value(self, "Rotation");
    emitter.wind = read_value(self, "Wind");
    emitter.gravity = read_value(self, "Gravity");
    read_tint(self, &emitter.tint);
    emitter.transparency = read_value(self, "Transparency");
    emitter.transparency.is_relative = false;
    read_options(self, &emitter);
    read_images(self, &emitter);
    return emitter;
}

bool mote_gdx_parse(mote_importer *importer, mote_gdx_emitters *emitters) {
    parser self = {importer, .rest = importer->file.text};
    for (advance(&self); !at_end(&self) || !emitters->count;) {
        if (emitters->count == MOST_EMITTERS)
            return mote_importer_refuse(importer, place_now(&self), "an effect may have at most 1,024 emitters");
        mote_gdx_emitter emitter = read_emitter(&self);
        if (has_failed(importer) || !scratch_push(importer, emitters, emitter)) return false;
    }
    return !has_failed(importer);
}
