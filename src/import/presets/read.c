/* Reads a preset's keys, in either dialect. Of repeated keys, the last wins. */
#include "import/presets/presets.h"
#include "import/presets/values.h"

#include <math.h>

enum {
    MOST_TOKENS = 100000, /* of one preset, which bounds its memory */
    MOST_PASSES = 8       /* over the text, which presets that lie inside each other take */
};

static const char *const quantity_names[PRESET_QUANTITY_COUNT] = {
    "position",      "velocity",          "speed", "acceleration", "angle",
    "angleVelocity", "angleAcceleration", "size",  "color",        "opacity"};

static const struct {
    const char *names[2];
    size_t offset;
    bool may_be_endless;
} numbers[] = {
    {{"positionStyle", "positionShape"}, offsetof(mote_preset, position_shape)},
    {{"velocityStyle", "velocityShape"}, offsetof(mote_preset, velocity_shape)},
    {{"positionRadius", "positionRadius"}, offsetof(mote_preset, radius)},
    {{"blendStyle", "blendMode"}, offsetof(mote_preset, blending)},
    {{"particlesPerSecond", "particlesPerSecond"}, offsetof(mote_preset, rate)},
    {{"particleDeathAge", "particleDeathAge"}, offsetof(mote_preset, life), true},
    {{"emitterDeathAge", "deathAge"}, offsetof(mote_preset, duration), true},
    {{"mugen", "loop"}, offsetof(mote_preset, endless)},
};

static const mote_preset defaults = {
    .ranges = {[PRESET_POSITION] = {3},
               [PRESET_VELOCITY] = {3},
               [PRESET_SPEED] = {1},
               [PRESET_ACCELERATION] = {3},
               [PRESET_ANGLE] = {1},
               [PRESET_SPIN] = {1},
               [PRESET_SPIN_ACCELERATION] = {1},
               [PRESET_SIZE] = {1},
               [PRESET_COLOR] = {3, {0, 1, 0.5}},
               [PRESET_OPACITY] = {1, {1}}},
    .position_shape = SHAPE_CUBE,
    .velocity_shape = SHAPE_CUBE,
    .blending = BLENDING_NORMAL,
    .rate = 100,
    .life = 1,
    .duration = 60,
};

typedef struct {
    mote_importer *importer;
    mote_preset *preset;
    mote_token key;
    mote_script_value value;
    mote_excerpt code;  /* the value's */
    mote_token literal; /* the last string in the value that could be a file's name */
} member;

static void warn_of_default(const member *self, const char *wanted) {
    mote_importer_warn(
        self->importer, place_in_text(self->importer, self->key.start), "%s is %s, which %s%s; it keeps its default",
        mote_excerpt_of(self->key.start, self->key.length).text, self->code.text,
        self->value.kind ? "is not " : "depends on code outside the preset", self->value.kind ? wanted : "");
}

static bool is_usable(const mote_script_value *value) {
    return value->kind == SCRIPT_NUMBER && fabs(value->number) <= LARGEST_NUMBER;
}

/* Leaves `out` alone unless the value is one number, or a vector, as `count` asks. */
static bool read_numbers(const mote_script_value *value, int count, double *out) {
    if (count == 1) {
        if (is_usable(value)) *out = value->number;
        return is_usable(value);
    }
    if (value->kind == SCRIPT_VECTOR ? value->count > 3 : value->kind != SCRIPT_LIST || value->count != 3) return false;
    double vector[3] = {0}, *next = vector;
    for (const mote_script_value *part = value->first; part; part = part->next) {
        if (!read_numbers(part, 1, next++)) return false;
    }
    memcpy(out, vector, sizeof vector);
    return true;
}

static void set_numbers(const member *self, int count, double *out, const double *usual) {
    memcpy(out, usual, (size_t)count * sizeof *out);
    if (!read_numbers(&self->value, count, out))
        warn_of_default(self, count == 1 ? "a number up to 1e9" : "a Vector3 of numbers up to 1e9");
}

/* That engine looks for the first time that is not yet past, and comes to it from the key listed before. So a key out
 * of order is never arrived at, but the next stretch does start from it. */
static void add_tween_key(mote_tween *tween, mote_tween_key previous, mote_tween_key key) {
    mote_tween_key *latest = tween->count ? &tween->keys[tween->count - 1] : NULL;
    if (latest && key.time <= latest->time) return;
    if (latest) {
        mote_tween_key entry = {latest->time};
        double share = (latest->time - previous.time) / (key.time - previous.time);
        bool jumps = false;
        for (int i = 0; i < 3; i++) {
            entry.value[i] = previous.value[i] + share * (key.value[i] - previous.value[i]);
            jumps |= entry.value[i] != latest->value[i];
        }
        if (jumps) tween->keys[tween->count++] = entry;
    }
    tween->keys[tween->count++] = key;
}

static bool set_tween(const member *self, mote_tween *out, int width) {
    *out = (mote_tween){0};
    const mote_script_value *times = self->value.first, *values = times ? times->next : NULL;
    if (self->value.kind == SCRIPT_TWEEN && (!times || (times->kind == SCRIPT_LIST && !times->count))) return true;
    if (self->value.kind != SCRIPT_TWEEN || !values || times->kind != SCRIPT_LIST || values->kind != SCRIPT_LIST ||
        !values->count) {
        warn_of_default(self, "a Tween of times and values");
        return true;
    }
    mote_tween tween = {mote_arena_take(&self->importer->scratch, 2 * (size_t)times->count, sizeof *tween.keys), 0};
    if (!tween.keys) return mote_importer_out_of_memory(self->importer);
    mote_tween_key previous = {-INFINITY};
    bool in_order = true;
    for (const mote_script_value *time = times->first, *value = values->first; time && value;
         time = time->next, value = value->next) {
        mote_tween_key key = {0};
        if (!read_numbers(time, 1, &key.time) || !read_numbers(value, width, key.value)) {
            warn_of_default(self, width == 1 ? "a Tween of numbers" : "a Tween of Vector3s");
            return true;
        }
        in_order &= key.time >= previous.time;
        add_tween_key(&tween, previous, key);
        previous = key;
    }
    /* Past every time, it holds the value that is listed last. */
    mote_tween_key *last = &tween.keys[tween.count - 1];
    previous.time = last->time;
    if (previous.value[0] != last->value[0] || previous.value[1] != last->value[1] ||
        previous.value[2] != last->value[2])
        tween.keys[tween.count++] = previous;
    *out = tween;

    mote_place place = place_in_text(self->importer, self->key.start);
    mote_excerpt name = mote_excerpt_of(self->key.start, self->key.length);
    if (!in_order)
        mote_importer_warn(self->importer, place,
                           "the times of %s are out of order; the curve jumps, as it did in that engine", name.text);
    if (times->count != values->count) {
        mote_importer_warn(self->importer, place, "%s has %d times but %d values; the extra ones are left out",
                           name.text, times->count, values->count);
    }
    return true;
}

static bool set_texture(const member *self) {
    mote_texture_request *texture = &self->preset->texture;
    *texture = (mote_texture_request){.place = place_in_text(self->importer, self->key.start), .changes.flip = true};
    const char *text = self->literal.kind
                           ? mote_importer_copy(self->importer, self->literal.start, self->literal.length)
                           : mote_importer_copy(self->importer, self->code.text, strlen(self->code.text));
    if (strncmp(text, "data:", 5) == 0) {
        texture->data = text;
        texture->hint = "data:";
    } else {
        *(self->literal.kind ? &texture->path : &texture->hint) = text;
    }
    return true;
}

static bool is_named(mote_token key, const char *name, const char *suffix) {
    size_t length = strlen(name);
    if (key.length < length || memcmp(key.start, name, length) != 0) return false;
    return spells((mote_token){TOKEN_WORD, key.start + length, key.length - length}, suffix);
}

static bool set_member(member *self) {
    mote_preset *preset = self->preset;
    mote_token key = self->key;
    if (spells(key, "particleTexture") || spells(key, "texture")) return set_texture(self);
    for (int i = 0; i < COUNT_OF(numbers); i++) {
        if (!spells(key, numbers[i].names[0]) && !spells(key, numbers[i].names[1])) continue;
        double *field = (double *)((char *)preset + numbers[i].offset);
        if (numbers[i].may_be_endless && self->value.kind == SCRIPT_NUMBER && self->value.number > LARGEST_NUMBER) {
            *field = INFINITY;
        } else {
            set_numbers(self, 1, field, (const double *)((const char *)&defaults + numbers[i].offset));
        }
        return true;
    }
    for (int i = 0; i < PRESET_QUANTITY_COUNT; i++) {
        mote_range *range = &preset->ranges[i];
        if (i >= PRESET_SIZE && is_named(key, quantity_names[i], "Tween"))
            return set_tween(self, &preset->tweens[i], range->count);
        if (is_named(key, quantity_names[i], "Base") || spells(key, quantity_names[i])) {
            set_numbers(self, range->count, range->base, defaults.ranges[i].base);
            return true;
        }
        if (is_named(key, quantity_names[i], "Spread") || is_named(key, quantity_names[i], "Range")) {
            set_numbers(self, range->count, range->spread, defaults.ranges[i].spread);
            *range = mote_range_scaled(*range, 1);
            return true;
        }
    }
    mote_importer_warn(self->importer, place_in_text(self->importer, key.start),
                       "\"%s\" is not a key of ParticleEngine's, and is left out",
                       mote_excerpt_of(key.start, key.length).text);
    return true;
}

/* Moves to the comma or brace that ends a member, counting down `*budget`. */
static void skip_value(mote_scanner *scanner, member *self, int *budget) {
    const char *start = scanner->token.start - (scanner->token.kind == TOKEN_STRING), *end = start;
    for (int depth = 0; scanner->token.kind != TOKEN_END && --*budget > 0; mote_scan(scanner)) {
        mote_token token = scanner->token;
        if (depth == 0 && is_mark(token, ",})]")) break;
        depth += is_mark(token, "{([") - is_mark(token, "})]");
        if (token.kind == TOKEN_STRING &&
            (memchr(token.start, '.', token.length) || memchr(token.start, ',', token.length)))
            self->literal = token;
        end = scanner->at;
    }
    self->code = mote_excerpt_of(start, (size_t)(end - start));
}

static bool read_member(mote_scanner *scanner, member *self, int *budget) {
    mote_importer *importer = self->importer;
    mote_scanner ahead = *scanner;
    mote_scan(&ahead);
    self->key = scanner->token;
    if (!is_name(self->key) || !is_mark(ahead.token, ":")) {
        skip_value(scanner, self, budget);
        mote_importer_warn(importer, place_in_text(importer, self->key.start),
                           "%s depends on code outside the preset, and is left out", self->code.text);
        return true;
    }
    mote_scan(&ahead);
    *scanner = ahead;
    skip_value(scanner, self, budget);
    if (*budget <= 0 || scanner->token.kind == TOKEN_END) return true;
    if (!mote_script_evaluate(importer, &ahead, &self->value)) return false;
    if (ahead.token.start != scanner->token.start) {
        mote_token after = ahead.token;
        mote_scan(&ahead);
        if (self->value.kind && is_name(after) && is_mark(ahead.token, ":"))
            return mote_importer_refuse(importer, place_in_text(importer, after.start),
                                        "a comma is missing before this key");
        self->value.kind = SCRIPT_UNKNOWN;
    }
    return set_member(self);
}

bool mote_preset_read(mote_importer *importer, const char *start, mote_preset *preset) {
    mote_place place = place_in_text(importer, start);
    *preset = defaults;
    preset->texture.place = place;
    mote_scanner scanner = mote_scanner_at(importer, start);
    int budget = MOST_TOKENS;
    do {
        mote_scan(&scanner);
        if (is_mark(scanner.token, "}") || scanner.token.kind == TOKEN_END) break;
        member next = {.importer = importer, .preset = preset};
        if (!read_member(&scanner, &next, &budget)) return false;
    } while (is_mark(scanner.token, ",") && --budget > 0);
    mote_scan_record *record = importer->format_state;
    record->scanned_bytes += (size_t)(scanner.token.start - start);
    if (record->scanned_bytes / MOST_PASSES > importer->file.size) {
        return mote_importer_refuse(importer, place, "presets lie inside each other deeper than the limit of %d",
                                    MOST_PASSES);
    }
    if (is_mark(scanner.token, "}")) return true;
    if (budget <= 0)
        return mote_importer_refuse(importer, place, "this preset is longer than the limit of %d words and marks",
                                    MOST_TOKENS);
    return mote_importer_refuse(importer, place,
                                "this preset is not closed, or its brackets do not match; it must end with }");
}
