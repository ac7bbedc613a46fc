/* Finds the literals that are presets, and their names, in one pass. */
#include "import/presets/presets.h"
#include "import/presets/tokens.h"

/* Only the innermost braces are remembered, so that stray ones in prose do no harm. */
enum { REMEMBERED = 64 };

typedef struct {
    const char *start;
    mote_token name;
    bool has_rate, has_shape, offered;
} literal;

typedef struct {
    mote_importer *importer;
    literal open[REMEMBERED];
    size_t depth;
    mote_token recent[3]; /* the newest first */
    mote_token declared;  /* the variable of `const name: Type`, until its `=` */
    mote_token assigned;  /* what the latest `=` sets */
} finder;

static bool is_declaration(mote_token token) {
    return spells(token, "const") || spells(token, "let") || spells(token, "var");
}

static void follow_assignments(finder *self, mote_token token) {
    const mote_token *recent = self->recent;
    if (is_mark(token, ":") && is_declaration(recent[1])) self->declared = recent[0];
    if (is_mark(token, "=")) {
        bool indexed = is_mark(recent[0], "]") && recent[1].kind == TOKEN_STRING;
        self->assigned = self->declared.kind ? self->declared : recent[indexed];
    }
    if (is_mark(token, "=;")) self->declared = (mote_token){0};
}

/* The key or variable of the brace that comes next; empty if it has none. */
static mote_token name_of_brace(const finder *self) {
    const mote_token *recent = self->recent;
    mote_token name = {0};
    if (is_mark(recent[0], "=") && !spells(self->assigned, "exports")) name = self->assigned;
    if (is_mark(recent[0], ":") && (recent[1].starts_line || is_mark(recent[2], "{,"))) name = recent[1];
    return is_name(name) ? name : (mote_token){0};
}

/* Many presets of the second dialect leave particleDeathAge out. A rate and a shape together give those away. */
static bool note_key(finder *self, mote_token key, mote_token value) {
    if (!self->depth || spells(value, "number") || is_mark(self->recent[2], ".?")) return true;
    literal *inner = &self->open[(self->depth - 1) % REMEMBERED];
    if (spells(key, "particlesPerSecond")) inner->has_rate = true;
    if (spells(key, "positionShape") || spells(key, "velocityShape") || spells(key, "positionStyle") ||
        spells(key, "velocityStyle")) {
        inner->has_shape = true;
    }
    if (inner->offered || !(spells(key, "particleDeathAge") || (inner->has_rate && inner->has_shape))) return true;
    inner->offered = true;
    return mote_importer_offer(self->importer, inner->name.start, inner->name.length, inner->start);
}

bool mote_presets_find(mote_importer *importer) {
    finder self = {.importer = importer};
    importer->format_state = mote_importer_take(importer, 1, sizeof(mote_scan_record));
    if (!importer->format_state) return false;
    for (mote_scanner scanner = mote_scanner_at(importer, importer->file.text); scanner.token.kind != TOKEN_END;
         mote_scan(&scanner)) {
        mote_token token = scanner.token;
        if (is_mark(self.recent[0], ":") && !note_key(&self, self.recent[1], token)) return false;
        follow_assignments(&self, token);
        if (is_mark(token, "{")) {
            self.open[self.depth++ % REMEMBERED] = (literal){.start = token.start, .name = name_of_brace(&self)};
        }
        if (is_mark(token, "}") && self.depth) self.depth--;
        self.recent[2] = self.recent[1];
        self.recent[1] = self.recent[0];
        self.recent[0] = token;
    }
    return importer->found.count > 0 ||
           mote_importer_refuse(
               importer, NOWHERE,
               "it holds no ParticleEngine preset: an object literal, in braces and outside comments, with the key particleDeathAge");
}
