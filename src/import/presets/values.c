#include "import/presets/values.h"

#include "base/decimal.h"
#include "import/presets/presets.h"

#include <math.h>

enum { MOST_DEPTH = 64, MOST_MEMBERS = 2048 };

typedef struct {
    mote_importer *importer;
    mote_scanner *scanner;
    bool out_of_memory;
} evaluator;

static const mote_script_value unknown = {SCRIPT_UNKNOWN};

static mote_script_value number_value(double number) {
    return (mote_script_value){.kind = SCRIPT_NUMBER, .number = number};
}

static bool accept(evaluator *self, const char *mark) {
    if (!is_mark(self->scanner->token, mark)) return false;
    mote_scan(self->scanner);
    return true;
}

static mote_script_value read_sum(evaluator *self, int depth);

static mote_script_value read_members(evaluator *self, mote_script_kind kind, const char *close, int depth) {
    mote_script_value whole = {.kind = kind};
    const mote_script_value **link = &whole.first;
    for (bool separated = true; !accept(self, close); separated = accept(self, ",")) {
        if (!separated || whole.count++ == MOST_MEMBERS) return unknown;
        mote_script_value value = read_sum(self, depth);
        if (value.kind == SCRIPT_UNKNOWN) return unknown;
        mote_script_value *member = mote_arena_take(&self->importer->scratch, 1, sizeof *member);
        self->out_of_memory = !member;
        if (!member) return unknown;
        *member = value;
        *link = member;
        link = &member->next;
    }
    return whole;
}

static mote_script_value read_name(evaluator *self, int depth) {
    static const struct {
        const char *name;
        double value;
    } constants[] = {{"true", 1},
                     {"false", 0},
                     {"Infinity", INFINITY},
                     {"POSITIVE_INFINITY", INFINITY},
                     {"MAX_VALUE", INFINITY},
                     {"MAX_SAFE_INTEGER", INFINITY},
                     {"PI", PI},
                     {"CUBE", SHAPE_CUBE},
                     {"SPHERE", SHAPE_SPHERE},
                     {"NoBlending", 0},
                     {"NormalBlending", BLENDING_NORMAL},
                     {"AdditiveBlending", BLENDING_ADDITIVE},
                     {"SubtractiveBlending", BLENDING_SUBTRACTIVE},
                     {"MultiplyBlending", BLENDING_MULTIPLY}};
    mote_scanner *scanner = self->scanner;
    if (spells(scanner->token, "new")) mote_scan(scanner);
    mote_token last; /* of THREE.Vector3, only Vector3 matters */
    do {
        last = scanner->token;
        if (last.kind != TOKEN_WORD) return unknown;
        mote_scan(scanner);
    } while (accept(self, "."));

    if (accept(self, "(")) {
        if (spells(last, "Vector3")) return read_members(self, SCRIPT_VECTOR, ")", depth);
        bool is_tween = last.length >= 5 && memcmp(last.start + last.length - 5, "Tween", 5) == 0;
        return is_tween ? read_members(self, SCRIPT_TWEEN, ")", depth) : unknown;
    }
    for (int i = 0; i < COUNT_OF(constants); i++) {
        if (spells(last, constants[i].name)) return number_value(constants[i].value);
    }
    return unknown;
}

static mote_script_value read_operand(evaluator *self, int depth) {
    mote_token token = self->scanner->token;
    if (++depth > MOST_DEPTH) return unknown;
    if (accept(self, "+-!")) {
        mote_script_value value = read_operand(self, depth);
        if (value.kind != SCRIPT_NUMBER) return unknown;
        return number_value(*token.start == '!'   ? value.number == 0
                            : *token.start == '-' ? -value.number
                                                  : value.number);
    }
    if (accept(self, "[")) return read_members(self, SCRIPT_LIST, "]", depth);
    if (accept(self, "(")) {
        mote_script_value value = read_sum(self, depth);
        return accept(self, ")") ? value : unknown;
    }
    if (token.kind != TOKEN_NUMBER) return read_name(self, depth);
    double number;
    if (mote_decimal_parse(token.start, token.length, &number) != token.length) return unknown;
    mote_scan(self->scanner);
    return number_value(number);
}

static mote_script_value combine(mote_script_value left, char operation, mote_script_value right) {
    if (left.kind != SCRIPT_NUMBER || right.kind != SCRIPT_NUMBER) return unknown;
    switch (operation) {
    case '+': return number_value(left.number + right.number);
    case '-': return number_value(left.number - right.number);
    case '*': return number_value(left.number * right.number);
    case '/': return number_value(left.number / right.number);
    default: return number_value(fmod(left.number, right.number));
    }
}

static mote_script_value read_product(evaluator *self, int depth) {
    mote_script_value value = read_operand(self, depth);
    for (mote_token mark = self->scanner->token; value.kind && accept(self, "*/%"); mark = self->scanner->token) {
        value = combine(value, *mark.start, read_operand(self, depth));
    }
    return value;
}

static mote_script_value read_sum(evaluator *self, int depth) {
    mote_script_value value = read_product(self, depth);
    for (mote_token mark = self->scanner->token; value.kind && accept(self, "+-"); mark = self->scanner->token) {
        value = combine(value, *mark.start, read_product(self, depth));
    }
    return value;
}

bool mote_script_evaluate(mote_importer *importer, mote_scanner *scanner, mote_script_value *value) {
    evaluator self = {importer, scanner, false};
    *value = read_sum(&self, 0);
    return !self.out_of_memory || mote_importer_out_of_memory(importer);
}
