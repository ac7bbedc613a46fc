/* The grammar of formulas. Parsing builds the graph as it goes, so there is no tree. */
#include "base/decimal.h"
#include "effect/builder.h"

enum { MAX_ARGUMENTS = 3 };

typedef struct {
    builder *b;
    const char *text, *at, *end;
    unsigned long errors_before;
    int depth, operations;
} parser;

static term parse_expression(parser *p);

static bool has_failed(const parser *p) {
    return p->b->problems.raised != p->errors_before;
}

/* Problems are placed where this was last called. */
static void mark(parser *p, const char *at) {
    if (p->b->formula) p->b->formula_at = (size_t)(at - p->text);
}

uint32_t mote_formula_offset(const builder *b) {
    if (!b->formula) return b->object ? b->object->start : 0;
    return mote_document_string_offset(b->problems.document, b->formula, b->formula_at);
}

/* The next character, or 0 at the end and after a mistake. */
static char peek(parser *p) {
    for (;;) {
        if (*p->at == ' ' || (*p->at >= '\t' && *p->at <= '\r')) {
            p->at++;
        } else if (p->at[0] == '\xc2' && p->at[1] == '\xa0') {
            p->at += 2; /* a no-break space */
        } else {
            return has_failed(p) ? (char)0 : *p->at;
        }
    }
}

static bool take(parser *p, const char *symbol) {
    size_t length = strlen(symbol);
    if (!peek(p) || strncmp(p->at, symbol, length) != 0) return false;
    p->at += length;
    return true;
}

static bool is_name_part(char c, bool first) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || (c & 0x80) ||
           (!first && c >= '0' && c <= '9');
}

size_t mote_name_length(const char *text) {
    size_t length = 0;
    while (is_name_part(text[length], length == 0) && !(text[length] == '\xc2' && text[length + 1] == '\xa0')) length++;
    return length;
}

static term expected(parser *p, const char *what) {
    if (!has_failed(p)) {
        char found = peek(p);
        mark(p, p->at);
        if (found) {
            int length = (int)MIN(MAX(mote_name_length(p->at), 1), 40);
            refuse_formula(p->b, "the formula has \"%.*s\" where it needs %s", length, p->at, what);
        } else {
            refuse_formula(p->b, "the formula ends where it needs %s", what);
        }
    }
    return number_term(ZERO);
}

static void count_operation(parser *p) {
    if (++p->operations <= MAX_OPERATIONS || has_failed(p)) return;
    mark(p, p->at - 1);
    refuse_formula(p->b, "a formula may have at most %d operations; split it, with a variable", MAX_OPERATIONS);
}

static term apply(parser *p, operation op, term left, term right) {
    return mote_apply(p->b, op, (term[]){left, right}, 2);
}

/* The expressions between brackets, after the opening one. Returns how many there were. */
static int parse_list(parser *p, const char *closing, term items[MAX_ARGUMENTS]) {
    int count = 0;
    if (++p->depth > MAX_NESTING) {
        mark(p, p->at - 1);
        refuse_formula(p->b, "brackets may nest at most %d deep", MAX_NESTING);
    }
    do {
        items[count++] = parse_expression(p);
    } while (count < MAX_ARGUMENTS && take(p, ","));
    if (!take(p, closing)) expected(p, *closing == ')' ? "\")\"" : "\"]\"");
    p->depth--;
    return count;
}

static term parse_vector(parser *p) {
    const char *start = p->at - 1;
    term items[MAX_ARGUMENTS];
    int count = parse_list(p, "]", items);
    if (has_failed(p)) return number_term(ZERO);
    bool may_be_pair = !p->b->formula || (p->b->field && p->b->field->kind >= SIZE);
    if (count < 2 || (count == 2 && !may_be_pair) || items[0].count + items[1].count + items[count - 1].count != 3) {
        mark(p, start);
        refuse_formula(p->b, "a vector is three numbers, as [0, 1, 0]");
        return number_term(ZERO);
    }
    return (term){{items[0].c[0], items[1].c[0], items[count == 3 ? 2 : 0].c[0]}, count};
}

static formula_name parse_name(parser *p) {
    static const char *const scopes[] = {"", "particle", "parent", "event"};
    formula_name name = {SCOPE_PLAIN, p->at, mote_name_length(p->at)};
    p->at += name.length;
    for (int scope = SCOPE_PARTICLE; scope <= SCOPE_EVENT; scope++) {
        size_t length = *p->at == '.' ? mote_name_length(p->at + 1) : 0;
        if (!length || !mote_word_matches(name.text, name.length, scopes[scope])) continue;
        /* With one letter after it, this is a component of something that the file has declared. */
        if (length == 1 && mote_names_find(&p->b->effect->parameter_names, name.text, name.length) >= 0) break;
        name = (formula_name){(name_scope)scope, p->at + 1, length};
        p->at += 1 + length;
        break;
    }
    return name;
}

static term parse_primary(parser *p) {
    term items[MAX_ARGUMENTS];
    if (take(p, "[")) return parse_vector(p);
    if (take(p, "(")) {
        const char *start = p->at;
        if (parse_list(p, ")", items) == 1 || has_failed(p)) return items[0];
        mark(p, start - 1);
        refuse_formula(p->b, "a vector goes in square brackets, as [0, 1, 0]");
    }
    double number;
    size_t digits = peek(p) ? mote_decimal_parse(p->at, (size_t)(p->end - p->at), &number) : 0;
    p->at += digits;
    if (digits) return number_term(constant(p->b, number > FLT_MAX ? INFINITY : number));
    if (!is_name_part(peek(p), true)) return expected(p, "a number, a name or a bracket");

    formula_name name = parse_name(p);
    int count = 0;
    if (name.scope == SCOPE_PLAIN && take(p, "(")) {
        count_operation(p);
        count = parse_list(p, ")", items);
        if (has_failed(p)) return number_term(ZERO);
    }
    mark(p, name.text);
    return count ? mote_call_function(p->b, name, items, count) : mote_name_value(p->b, name);
}

/* The axis after a dot. */
static int parse_component(parser *p, term of) {
    static const char letters[] = "xyzrgbXYZRGB";
    const char *letter = mote_name_length(p->at) == 1 ? strchr(letters, *p->at) : NULL;
    if (!letter) {
        expected(p, "x, y or z");
        return 0;
    }
    if (of.count == 1 && p->b->formula) {
        mark(p, p->at);
        refuse_formula(p->b, "a number has no .%c; only a vector has", *letter);
    }
    p->at++;
    return (int)(letter - letters) % 3;
}

static term parse_factor(parser *p) {
    bool negative = false;
    while (peek(p) == '-' || peek(p) == '+') {
        negative = negative != (*p->at++ == '-');
        count_operation(p);
    }
    term value = parse_primary(p);
    while (take(p, ".")) value = number_term(value.c[parse_component(p, value)]);
    return negative ? apply(p, OP_MUL, value, number_term(constant(p->b, -1))) : value;
}

typedef struct {
    const char *symbol;
    int level;
    operation op;
    bool swapped, negated;
} binary_operator;

/* Longer symbols come before those that they begin with. */
static const binary_operator operators[] = {
    {"<=", 0, OP_AT_MOST}, {">=", 0, OP_AT_MOST, true},
    {"==", 0, OP_EQUAL},   {"!=", 0, OP_EQUAL, false, true},
    {"<", 0, OP_LESS},     {">", 0, OP_LESS, true},
    {"+", 1, OP_ADD},      {"-", 1, OP_SUB},
    {"*", 2, OP_MUL},      {"/", 2, OP_DIV},
};

static term parse_binary(parser *p, int level) {
    term left = parse_factor(p);
    for (int i = 0; i < COUNT_OF(operators); i++) {
        const binary_operator *next = &operators[i];
        if (next->level < level || peek(p) != *next->symbol || !take(p, next->symbol)) continue;
        count_operation(p);
        term right = parse_binary(p, next->level + 1);
        left = next->swapped ? apply(p, next->op, right, left) : apply(p, next->op, left, right);
        if (next->negated) left = apply(p, OP_SUB, number_term(ONE), left);
        i = -1;
    }
    return left;
}

static term parse_expression(parser *p) {
    term parts[3] = {parse_binary(p, 0)};
    if (!take(p, "?")) return parts[0];
    count_operation(p);
    parts[1] = parse_expression(p);
    if (!take(p, ":")) return expected(p, "\":\"");
    parts[2] = parse_expression(p);
    return mote_apply(p->b, OP_SELECT, parts, 3);
}

/* Returns false, having used nothing, if no assignment starts here. */
static bool parse_assignment(parser *p) {
    static const char signs[] = "+-*/";
    static const operation ops[] = {OP_ADD, OP_SUB, OP_MUL, OP_DIV};
    if (!is_name_part(peek(p), true)) return false;
    const char *start = p->at;
    formula_name name = parse_name(p);
    const char *component = *p->at == '.' ? p->at + 1 : NULL;
    if (component) p->at = component + mote_name_length(component);
    const char *sign = peek(p) ? strchr(signs, *p->at) : NULL, *equals = p->at + (sign != NULL);
    if (equals[0] != '=' || equals[1] == '=') {
        p->at = start;
        return false;
    }

    mark(p, name.text);
    term target = sign || component ? mote_name_value(p->b, name) : number_term(ZERO);
    p->at = component;
    int axis = component && !has_failed(p) ? parse_component(p, target) : -1;
    p->at = equals + 1;
    term value = parse_expression(p);
    if (sign) value = apply(p, ops[sign - signs], axis < 0 ? target : number_term(target.c[axis]), value);
    if (has_failed(p)) return true;
    mark(p, name.text);
    if (axis >= 0 && value.count > 1) refuse_formula(p->b, "one component takes a number, and this is a vector");
    if (axis >= 0) target.c[axis] = value.c[0], target.count = 3;
    mote_name_assign(p->b, name, axis < 0 ? value : target);
    if (!take(p, ";") && peek(p)) expected(p, "an operator or \";\"");
    return true;
}

static term parse(builder *b, const mote_node *string, const char *text, bool statements, bool value) {
    const mote_node *outer = b->formula;
    parser p = {b, text, text, text + strlen(text), b->problems.raised};
    b->formula = string;
    while (statements && (take(&p, ";") || parse_assignment(&p))) {
    }
    term result = number_term(ZERO);
    if (value && (!statements || peek(&p))) result = parse_expression(&p);
    if (peek(&p)) expected(&p, value ? "an operator" : "a statement, as \"NAME = ...;\"");
    b->formula = outer;
    return has_failed(&p) ? number_term(ZERO) : result;
}

term mote_formula(builder *b, const mote_node *string) {
    return parse(b, string, string->string, false, true);
}

void mote_formula_run(builder *b, const mote_node *string) {
    parse(b, string, string->string, true, false);
}

term mote_code(builder *b, const char *code) {
    return parse(b, NULL, code, true, true);
}
