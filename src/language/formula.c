/* Parsing builds the graph as it goes, so there is no tree. */
#include "language/formula.h"

#include "base/decimal.h"
#include "language/file_names.h"
#include "language/functions.h"
#include "language/pixel.h"

typedef struct {
    const site *where;
    const mote_node *formula; /* the string of the file that is being read; or NULL, for Mote's own code */
    binding_list *names;      /* those that `let` declares, and those that were bound for Mote's own code */
    const char *at, *end;
    unsigned long errors_before;
    int depth, operations;
    bool assigns_pair; /* the statement is to two components, as in `position.xz = ...` */
} parser;

static term parse_expression(parser *p);

static bool has_failed(const parser *p) {
    return p->where->s->c->problems.raised != p->errors_before;
}

#define refuse_at(p, place, ...)                                                                                       \
    refuse_name((p)->where, ((identifier){.text = (place), .formula = (p)->formula}), __VA_ARGS__)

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

static bool is_at_name(parser *p) {
    return peek(p) && mote_name_length(p->at);
}

static term expected(parser *p, const char *what) {
    if (!has_failed(p)) {
        char found = peek(p);
        if (found) {
            int length = (int)MIN(MAX(mote_name_length(p->at), 1), 40);
            refuse_at(p, p->at, "the formula has \"%.*s\" where it needs %s", length, p->at, what);
        } else {
            refuse_at(p, p->at, "the formula ends where it needs %s", what);
        }
    }
    return number_term(ZERO);
}

static void count_operation(parser *p) {
    if (++p->operations <= MAX_OPERATIONS || has_failed(p)) return;
    refuse_at(p, p->at - 1, "a formula may have at most %d operations; split it, with a variable", MAX_OPERATIONS);
}

static term apply(parser *p, operation op, term left, term right) {
    return COMBINE(p->where->s->g, op, left, right);
}

static term read_name(parser *p, identifier name) {
    if (!p->formula || mote_find_binding(p->names, name)) return mote_code_read(p->where, p->names, name);
    term value = mote_file_read(p->where, name);
    return p->where->in_hsl && mote_names_color(p->where, name) ? mote_in_model(p->where, value) : value;
}

static term call_function(parser *p, identifier name, const function *called, const term *arguments) {
    if (!called) return number_term(ZERO);
    if (!called->code) return mote_apply_function(p->where, name, called, arguments);
    binding given[MAX_ARGUMENTS] = {{"a"}, {"b"}, {"c"}};
    for (int i = 0; i < called->arguments; i++) given[i].value = arguments[i];
    return mote_compute(p->where, called->code, given, called->arguments);
}

/* The expressions between brackets, after the opening one. Returns how many there were. */
static int parse_list(parser *p, const char *closing, term items[MAX_ARGUMENTS]) {
    int count = 0;
    if (++p->depth > MAX_NESTING) {
        refuse_at(p, p->at - 1, "brackets may nest at most %d deep", MAX_NESTING);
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
    /* In these, [x, y] has a z of 0, as `uv` and `v.xy` have, so that a distance between them is the one in the plane.
     */
    bool is_flat = p->formula && (p->where->s->pixel || p->assigns_pair);
    bool may_be_pair = !p->formula || is_flat || (p->where->field && p->where->field->kind >= SIZE);
    if (count < 2 || (count == 2 && !may_be_pair) || items[0].count + items[1].count + items[count - 1].count != 3) {
        refuse_at(p, start, "a vector is three numbers, as [0, 1, 0]");
        return number_term(ZERO);
    }
    if (count == 2 && is_flat) return vector_term(items[0].c[0], items[1].c[0], ZERO);
    return (term){{items[0].c[0], items[1].c[0], items[count == 3 ? 2 : 0].c[0]}, count};
}

/* The components that the letters after a dot pick, as in `.x` or `.zyx`. */
typedef struct {
    int axes[3], count; /* 0 if the text is no such letters */
} swizzle;

static swizzle read_swizzle(const char *text) {
    static const char letters[] = "xyzrgbXYZRGB";
    size_t length = mote_name_length(text);
    swizzle made = {.count = length <= 3 && strspn(text, letters) >= length ? (int)length : 0};
    for (int i = 0; i < made.count; i++) made.axes[i] = (int)(strchr(letters, text[i]) - letters) % 3;
    return made;
}

/* Whether the name of a scope, which is followed by a dot, is instead something that the file has declared. */
static bool hides_scope(const parser *p, identifier name, name_scope scope) {
    int letters = read_swizzle(p->at + 1).count;
    if (letters && (scope >= SCOPE_INSTANCE || mote_find_binding(p->names, name))) return true;
    return mote_name_length(p->at + 1) == 1 &&
           mote_names_find(&p->where->s->c->effect->parameter_names, name.text, name.length) >= 0;
}

static identifier parse_name(parser *p) {
    static const char *const scopes[] = {"", "particle", "parent", "event", "instance", "camera"};
    identifier name = {SCOPE_PLAIN, p->at, mote_name_length(p->at), p->formula};
    p->at += name.length;
    size_t length = *p->at == '.' ? mote_name_length(p->at + 1) : 0;
    for (int scope = SCOPE_PARTICLE; length && scope < COUNT_OF(scopes); scope++) {
        if (!identifier_is(name, scopes[scope]) || hides_scope(p, name, (name_scope)scope)) continue;
        name = (identifier){(name_scope)scope, p->at + 1, length, p->formula};
        p->at += 1 + length;
        break;
    }
    return name;
}

/* What follows "sample(" or "sample_alpha(": the name of a map, which may be in quotes, and a place. */
static term parse_sample(parser *p, identifier called) {
    pixel *of = p->where->s->pixel;
    if (!of) {
        refuse_name(p->where, called, "only a draw's \"shade\" can use %.*s", SPELLING(called));
        return number_term(ZERO);
    }
    char quote = peek(p) == '\'' || peek(p) == '"' ? *p->at++ : (char)0;
    const char *name = p->at;
    size_t length = quote ? strcspn(name, "'\"") : mote_name_length(name);
    if (!length) return expected(p, "the name of a map");
    p->at += length + (quote && name[length] == quote);
    named_map *map = mote_find_map(p->where->s->c, of->textures, name, length, p->formula->start);
    term items[MAX_ARGUMENTS] = {{{0}}};
    if ((!take(p, ",") || parse_list(p, ")", items) != 1) && !has_failed(p))
        refuse_name(p->where, called, "write it as %.*s(MAP, uv)", SPELLING(called));
    if (has_failed(p)) return number_term(ZERO);
    texel read = mote_read_texture(p->where, map, items[0]);
    return identifier_is(called, "sample") ? read.color : read.alpha;
}

static term parse_primary(parser *p) {
    term items[MAX_ARGUMENTS];
    if (take(p, "[")) return parse_vector(p);
    if (take(p, "(")) {
        const char *start = p->at;
        if (parse_list(p, ")", items) == 1 || has_failed(p)) return items[0];
        refuse_at(p, start - 1, "a vector goes in square brackets, as [0, 1, 0]");
    }
    double number;
    size_t digits = peek(p) ? mote_decimal_parse(p->at, (size_t)(p->end - p->at), &number) : 0;
    p->at += digits;
    if (digits) return constant_term(p->where->s->g, number > FLT_MAX ? INFINITY : number);
    if (!is_at_name(p)) return expected(p, "a number, a name or a bracket");

    identifier name = parse_name(p);
    int count = 0;
    if (name.scope == SCOPE_PLAIN && take(p, "(")) {
        count_operation(p);
        if (p->formula && (identifier_is(name, "sample") || identifier_is(name, "sample_alpha")))
            return parse_sample(p, name);
        count = parse_list(p, ")", items);
        if (has_failed(p)) return number_term(ZERO);
    }
    return count ? call_function(p, name, mote_find_function(p->where, name, count), items) : read_name(p, name);
}

static swizzle parse_swizzle(parser *p, term of) {
    swizzle picked = read_swizzle(p->at);
    if (!picked.count) {
        expected(p, "up to three of x, y and z");
    } else if (of.count == 1 && p->formula) {
        refuse_at(p, p->at, "a number has no .%.*s; only a vector has", picked.count, p->at);
    }
    p->at += picked.count;
    return picked;
}

/* Two components make a vector whose z is 0, so that its length is theirs. */
static term pick(term from, swizzle picked) {
    term made = ZERO_VECTOR;
    for (int i = 0; i < picked.count; i++) made.c[i] = from.c[picked.axes[i]];
    return picked.count > 1 ? made : number_term(made.c[0]);
}

static term parse_factor(parser *p) {
    bool negative = false;
    while (peek(p) == '-' || peek(p) == '+') {
        negative = negative != (*p->at++ == '-');
        count_operation(p);
    }
    term value;
    if (take(p, "!")) {
        count_operation(p);
        value = apply(p, OP_EQUAL, parse_factor(p), number_term(ZERO));
    } else {
        value = parse_primary(p);
        while (take(p, ".")) value = pick(value, parse_swizzle(p, value));
    }
    return negative ? apply(p, OP_MUL, value, constant_term(p->where->s->g, -1)) : value;
}

typedef struct {
    const char *symbol;
    int level;
    operation op; /* or OP_CALL, for the function that has the symbol as its name */
    bool swapped;
} binary_operator;

/* Longer symbols come before those that they begin with. */
static const binary_operator operators[] = {
    {"||", 0, OP_CALL},  {"&&", 1, OP_CALL}, {"<=", 2, OP_AT_MOST}, {">=", 2, OP_AT_MOST, true},
    {"==", 2, OP_EQUAL}, {"!=", 2, OP_CALL}, {"<", 2, OP_LESS},     {">", 2, OP_LESS, true},
    {"+", 3, OP_ADD},    {"-", 3, OP_SUB},   {"*", 4, OP_MUL},      {"/", 4, OP_DIV},
    {"%", 4, OP_CALL},
};

static term parse_binary(parser *p, int level) {
    term left = parse_factor(p);
    for (int i = 0; i < COUNT_OF(operators); i++) {
        const binary_operator *next = &operators[i];
        if (next->level < level || peek(p) != *next->symbol || !take(p, next->symbol)) continue;
        count_operation(p);
        identifier place = {.text = p->at - 1, .formula = p->formula};
        term right = parse_binary(p, next->level + 1);
        if (next->op == OP_CALL) {
            left = call_function(p, place, mote_operator_function(next->symbol), (term[]){left, right});
        } else {
            left = next->swapped ? apply(p, next->op, right, left) : apply(p, next->op, left, right);
        }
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
    return mote_combine(p->where->s->g, OP_SELECT, parts, 3);
}

static void end_statement(parser *p) {
    if (!take(p, ";") && peek(p)) expected(p, "an operator or \";\"");
}

/* Without a name after it, `let` is itself a name. */
static bool parse_declaration(parser *p) {
    if (!is_at_name(p)) return false;
    const char *start = p->at;
    p->at += mote_name_length(start);
    if (!mote_word_matches(start, (size_t)(p->at - start), "let") || !is_at_name(p)) {
        p->at = start;
        return false;
    }
    identifier name = {SCOPE_PLAIN, p->at, mote_name_length(p->at), p->formula};
    p->at += name.length;
    if (!take(p, "=")) expected(p, "\"=\"");
    term value = parse_expression(p);
    if (!has_failed(p)) mote_declare_local(p->where, p->names, name, value);
    end_statement(p);
    return true;
}

static term replace_components(parser *p, identifier name, term whole, swizzle picked, term value) {
    if (picked.count == 1 && value.count > 1)
        refuse_name(p->where, name, "one component takes a number, and this is a vector");
    for (int i = 0; i < picked.count; i++) whole.c[picked.axes[i]] = value.c[i];
    whole.count = 3;
    return whole;
}

/* Returns false, having used nothing, if no assignment starts here. */
static bool parse_assignment(parser *p) {
    static const char signs[] = "+-*/";
    static const operation ops[] = {OP_ADD, OP_SUB, OP_MUL, OP_DIV};
    if (!is_at_name(p)) return false;
    const char *start = p->at;
    identifier name = parse_name(p);
    const char *letters = *p->at == '.' ? p->at + 1 : NULL;
    if (letters) p->at = letters + mote_name_length(letters);
    const char *sign = peek(p) ? strchr(signs, *p->at) : NULL, *equals = p->at + (sign != NULL);
    if (equals[0] != '=' || equals[1] == '=') {
        p->at = start;
        return false;
    }

    term target = sign || letters ? read_name(p, name) : number_term(ZERO);
    p->at = letters;
    swizzle picked = letters && !has_failed(p) ? parse_swizzle(p, target) : (swizzle){.count = 0};
    p->at = equals + 1;
    p->assigns_pair = picked.count == 2;
    term value = parse_expression(p);
    p->assigns_pair = false;
    if (sign) value = apply(p, ops[sign - signs], letters ? pick(target, picked) : target, value);
    if (has_failed(p)) return true;
    if (letters) value = replace_components(p, name, target, picked, value);
    if (!p->formula || mote_find_binding(p->names, name)) {
        mote_code_assign(p->where, p->names, name, value);
    } else {
        mote_file_assign(p->where, name, value);
    }
    end_statement(p);
    return true;
}

static parser start_parser(const site *at, const char *text, const mote_node *formula, binding_list *names) {
    return (parser){at, formula, names, text, text + strlen(text), at->s->c->problems.raised};
}

static void parse_statements(parser *p) {
    while (take(p, ";") || parse_declaration(p) || parse_assignment(p)) {
    }
}

static term parse_last_expression(parser *p) {
    term value = parse_expression(p);
    if (peek(p)) expected(p, "an operator");
    return has_failed(p) ? number_term(ZERO) : value;
}

term mote_formula(const site *at, const mote_node *string) {
    binding_list locals;
    locals.count = 0;
    parser p = start_parser(at, string->string, string, &locals);
    while (parse_declaration(&p)) {
    }
    return parse_last_expression(&p);
}

void mote_formula_run(const site *at, const mote_node *string) {
    binding_list locals;
    locals.count = 0;
    parser p = start_parser(at, string->string, string, &locals);
    parse_statements(&p);
    if (peek(&p)) expected(&p, "a statement, as \"NAME = ...;\"");
}

term mote_run_code(const site *at, const char *code, binding_list *names) {
    parser p = start_parser(at, code, NULL, names);
    parse_statements(&p);
    return peek(&p) ? parse_last_expression(&p) : number_term(ZERO);
}

term mote_compute(const site *at, const char *code, const binding *given, int count) {
    binding_list names;
    names.count = 0;
    mote_bind_all(&names, given, count);
    return mote_run_code(at, code, &names);
}

term mote_in_model(const site *at, term color) {
    return at->in_hsl ? COMPUTE(at, "to_hsl(rgb)", {"rgb", color}) : color;
}
