/* Expressions, which differ between the languages in little but their spelling. */
#include "shader/translator.h"

/* In a spelling, $1 to $3 stand for the arguments of a call. NULL keeps the word. */
static const struct {
    const char *word, *wgsl, *glsl;
} spellings[] = {
    {"float", "f32"},
    {"int", "i32"},
    {"uint", "u32"},
    {"vec2", "vec2f"},
    {"vec3", "vec3f"},
    {"vec4", "vec4f"},
    {"ivec2", "vec2i"},
    {"ivec3", "vec3i"},
    {"ivec4", "vec4i"},
    {"uvec2", "vec2u"},
    {"uvec3", "vec3u"},
    {"uvec4", "vec4u"},
    {"bvec2", "vec2<bool>"},
    {"bvec3", "vec3<bool>"},
    {"bvec4", "vec4<bool>"},
    {"mat2", "mat2x2f"},
    {"mat3", "mat3x3f"},
    {"mat4", "mat4x4f"},
    {"sampler2D", "texture_2d<f32>"},
    {"sampler2DArray", "texture_2d_array<f32>"},
    {"atomic_uint", "atomic<u32>", "uint"},

    {"floatBitsToUint", "bitcast<u32>"},
    {"floatBitsToInt", "bitcast<i32>"},
    {"uintBitsToFloat", "bitcast<f32>"},
    {"uintBitsToVec4", "bitcast<vec4f>", "uintBitsToFloat"},
    {"intBitsToFloat", "bitcast<f32>"},
    {"roundEven", "round"},
    {"inversesqrt", "inverseSqrt"},
    {"bitCount", "countOneBits", "uint(bitCount($1))"},
    {"atan2", NULL, "atan"},
    {"select", NULL, "mix"},
    {"equal", "(($1) == ($2))"},
    {"notEqual", "(($1) != ($2))"},
    {"lessThan", "(($1) < ($2))"},
    {"lessThanEqual", "(($1) <= ($2))"},
    {"greaterThan", "(($1) > ($2))"},
    {"greaterThanEqual", "(($1) >= ($2))"},

    {"dFdx", "dpdx"},
    {"dFdy", "dpdy"},
    {"texelFetch", "textureLoad"},
    {"textureSize", "vec2i(textureDimensions($1, $2))", "textureSize($1, $2).xy"},
    {"textureLod", "textureSampleLevel($1, $1_sampler, ($2).xy, i32(($2).z + 0.5), $3)"}, /* of an array */
    {"textureLod2D", "textureSampleLevel($1, $1_sampler, $2, $3)", "textureLod"},

    {"atomicLoad", "atomicLoad(&$1)", "$1"},
    {"atomicStore", "atomicStore(&$1, $2)", "$1 = $2"},
    {"atomicAdd", "atomicAdd(&$1, $2)"},
    {"atomicMin", "atomicMin(&$1, $2)"},
    {"atomicMax", "atomicMax(&$1, $2)"},
    {"atomicOr", "atomicOr(&$1, $2)"},
};

/* Those of WGSL's reserved words that GLSL allows as names, and that a shader is likely to want. */
static const char *const reserved_in_wgsl[] = {"array", "final", "from", "get", "loop", "match",  "move", "new", "of",
                                               "pass",  "ref",   "self", "set", "type", "target", "use",  "with"};

static const char *spelling_of(const translator *t, int at) {
    mote_language language = t->form.language;
    if (!starts_name(*t->tokens[at].text)) return NULL;
    if (is_at(t, at, "precise")) return language == MOTE_LANGUAGE_GLSL && t->form.stage == STAGE_COMPUTE ? NULL : "";
    if (is_at(t, at, "varying")) return t->form.stage == STAGE_VERTEX ? "out" : "in";
    if (language == MOTE_LANGUAGE_VULKAN && is_at(t, at, "gl_VertexID")) return "gl_VertexIndex";
    if (language == MOTE_LANGUAGE_VULKAN && is_at(t, at, "gl_InstanceID")) return "gl_InstanceIndex";
    for (int i = 0; i < COUNT_OF(spellings); i++) {
        if (is_at(t, at, spellings[i].word))
            return language == MOTE_LANGUAGE_WGSL ? spellings[i].wgsl : spellings[i].glsl;
    }
    return NULL;
}

void mote_write_instead(translator *t, int at, const char *text) {
    const shader_token *token = &t->tokens[at];
    if (!t->is_spaced) {
        mote_text_add_bytes(t->out, "\n\n", token->breaks < 2 ? (size_t)token->breaks : 2);
        for (int i = 0; i < token->spaces; i++) mote_text_add(t->out, " ");
    }
    t->is_spaced = false;
    mote_text_add(t->out, text);
}

void mote_write_after(translator *t, const char *text, int at, int end) {
    mote_text_add(t->out, text);
    t->is_spaced = at < end;
    mote_write_tokens(t, at, end);
}

static void write_call(translator *t, int name, const char *spelling) {
    int close = t->tokens[name + 1].next - 1;
    mote_write_instead(t, name, "");
    for (const char *mark; (mark = strchr(spelling, '$')); spelling = mark + 2) {
        mote_text_add_bytes(t->out, spelling, (size_t)(mark - spelling));
        int argument = name + 2;
        for (char number = '1'; number < mark[1]; number++) argument = find_token(t, argument, close, ",") + 1;
        mote_write_after(t, "", argument, find_token(t, argument, close, ","));
    }
    mote_text_add(t->out, spelling);
}

static bool names_uniform(const translator *t, int at) {
    EACH_DECLARATION(d, t) {
        if (d->kind == DECLARES_UNIFORM && tokens_are_same(&t->tokens[d->type + 1], &t->tokens[at])) {
            return at != d->type + 1 && !is_at(t, at - 1, ".");
        }
    }
    return false;
}

static void write_word(translator *t, int at) {
    bool is_wgsl_name = t->form.language == MOTE_LANGUAGE_WGSL && starts_name(*t->tokens[at].text);
    mote_write_instead(t, at, is_wgsl_name && names_uniform(t, at) ? "uniforms." : "");
    mote_text_add_bytes(t->out, t->tokens[at].text, (size_t)t->tokens[at].length);
    for (int i = 0; is_wgsl_name && i < COUNT_OF(reserved_in_wgsl); i++) {
        if (is_at(t, at, reserved_in_wgsl[i])) mote_text_add(t->out, "_");
    }
}

/* Writes a word, a call that is spelled as a whole, or a pair of brackets with what they hold. Returns what is next. */
static int write_term(translator *t, int at) {
    const char *spelling = spelling_of(t, at);
    int next = t->tokens[at].next;
    if (spelling && strchr(spelling, '$')) {
        write_call(t, at, spelling);
        return t->tokens[next].next;
    }
    if (spelling && t->form.language == MOTE_LANGUAGE_WGSL && is_at(t, next, "[")) { /* as in float[](1.0, 2.0) */
        mote_write_instead(t, at, "array");
        return t->tokens[next].next;
    }
    if (spelling) {
        mote_write_instead(t, at, spelling);
        t->is_spaced = !*spelling;
    } else {
        write_word(t, at);
    }
    if (next > at + 1) {
        mote_write_tokens(t, at + 1, next - 1);
        write_word(t, next - 1);
    }
    return next;
}

/* Whether a condition can begin only after this token. */
static bool comes_before_condition(const translator *t, int at) {
    const shader_token *token = &t->tokens[at];
    bool compares = token->length == 2 && strchr("=!<>", *token->text);
    return is_at(t, at, ",") || is_at(t, at, "return") || (token->text[token->length - 1] == '=' && !compares);
}

/* Writes `a ? b : c` as WGSL's select(c, b, a). */
static void write_choice(translator *t, int at, int question, int end) {
    int colon = question;
    for (int open = 1; open > 0 && colon < end; open += is_at(t, colon, "?") - is_at(t, colon, ":")) {
        colon = t->tokens[colon].next;
    }
    mote_write_instead(t, at, "");
    mote_write_after(t, "select(", colon + 1, end);
    mote_write_after(t, ", ", question + 1, colon);
    mote_write_after(t, ", ", at, question);
    mote_text_add(t->out, ")");
}

void mote_write_tokens(translator *t, int at, int end) {
    while (at < end) {
        int question = t->form.language == MOTE_LANGUAGE_WGSL ? find_token(t, at, end, "?") : end;
        int condition = question < end ? at : end;
        for (int i = at; question < end && i < question; i = t->tokens[i].next) {
            if (comes_before_condition(t, i)) condition = i + 1;
        }
        while (at < condition) at = write_term(t, at);
        if (question == end) return;
        at = find_token(t, question, find_token(t, question, end, ";"), ",");
        write_choice(t, condition, question, at);
    }
}
