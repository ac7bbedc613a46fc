/* WGSL's declarations and statements. Inputs and outputs become global variables, which the entry point copies. */
#include "shader/translator.h"

static const struct {
    shader_stage stage;
    declaration_kind kind;
    const char *name, *builtin, *type, *own_type; /* the last is the type that GLSL gives it */
} builtins[] = {
    {STAGE_VERTEX, DECLARES_INPUT, "gl_VertexID", "vertex_index", "u32", "i32"},
    {STAGE_VERTEX, DECLARES_INPUT, "gl_InstanceID", "instance_index", "u32", "i32"},
    {STAGE_VERTEX, DECLARES_OUTPUT, "gl_Position", "position", "vec4f", "vec4f"},
    {STAGE_FRAGMENT, DECLARES_INPUT, "gl_FragCoord", "position", "vec4f", "vec4f"},
    {STAGE_FRAGMENT, DECLARES_OUTPUT, "gl_FragDepth", "frag_depth", "f32", "f32"},
    {STAGE_COMPUTE, DECLARES_INPUT, "gl_GlobalInvocationID", "global_invocation_id", "vec3u", "vec3u"},
};

static bool uses_builtin(const translator *t, int row, declaration_kind kind) {
    if (builtins[row].stage != t->form.stage || builtins[row].kind != kind) return false;
    EACH_DECLARATION(d, t) {
        for (int at = d->first; d->kind == DECLARES_FUNCTION && at < d->end; at++) {
            if (is_at(t, at, builtins[row].name)) return true;
        }
    }
    return false;
}

#define EACH_USED_BUILTIN(row, t, kind)                                                                                \
    for (int row = 0; (row) < COUNT_OF(builtins); (row)++)                                                             \
        if (uses_builtin(t, row, kind))

/* Writes `name: type`, where the name may be followed by an array's length. Returns the token after that. */
static int write_typed_name(translator *t, const char *before, int type, int name) {
    mote_write_after(t, before, name, name + 1);
    bool is_array = is_at(t, name + 1, "[");
    mote_write_after(t, is_array ? ": array<" : ": ", type, type + 1);
    if (!is_array) return name + 1;
    int close = t->tokens[name + 1].next - 1;
    if (close > name + 2) mote_write_after(t, ", ", name + 2, close);
    mote_text_add(t->out, ">");
    return close + 1;
}

/* Writes each variable of `type a = 1, b`, which ends at `end`, with `keyword` before it and `closing` after. */
static void write_variables(translator *t, const char *keyword, int type, int end, const char *closing) {
    for (int name = type + 1, comma; name < end; name = comma + 1) {
        comma = find_token(t, name, end, ",");
        if (name > type + 1) mote_text_add(t->out, " ");
        mote_write_tokens(t, write_typed_name(t, keyword, type, name), comma);
        mote_text_add(t->out, closing);
    }
}

/* Writes a declaration or an expression up to its semicolon, and returns what follows. */
static int write_simple_statement(translator *t, int at, int end) {
    int semicolon = find_token(t, at, end, ";"), type = at + (is_at(t, at, "const") || is_at(t, at, "precise"));
    if (starts_name(*t->tokens[type].text) && starts_name(*t->tokens[type + 1].text) && !is_at(t, at, "return")) {
        mote_write_instead(t, at, "");
        write_variables(t, is_at(t, at, "const") ? "let " : "var ", type, semicolon, ";");
    } else {
        mote_write_tokens(t, at, semicolon + 1);
    }
    return semicolon + 1;
}

/* Returns what follows. WGSL wants braces round every `body` of a condition or loop. */
static int write_statement(translator *t, int at, int end, bool is_body) {
    if (is_at(t, at, "{")) {
        int close = t->tokens[at].next - 1;
        mote_write_instead(t, at++, "{");
        while (at < close) at = write_statement(t, at, close, false);
        mote_write_instead(t, close, "}");
        return close + 1;
    }
    if (is_body) mote_text_add(t->out, " {");
    if (is_at(t, at, "for")) {
        int close = t->tokens[at + 1].next - 1;
        mote_write_instead(t, at, "for (");
        mote_write_tokens(t, write_simple_statement(t, write_simple_statement(t, at + 2, close), close), close + 1);
        at = write_statement(t, close + 1, end, true);
    } else if (is_at(t, at, "if") || is_at(t, at, "while")) {
        bool may_have_else = is_at(t, at, "if");
        mote_write_tokens(t, at, t->tokens[at + 1].next);
        at = write_statement(t, t->tokens[at + 1].next, end, true);
        if (may_have_else && is_at(t, at, "else")) {
            mote_write_instead(t, at, "else");
            at = write_statement(t, at + 1, end, !is_at(t, at + 1, "if"));
        }
    } else {
        at = write_simple_statement(t, at, end);
    }
    if (is_body) mote_text_add(t->out, " }");
    return at;
}

static void write_function(translator *t, const declaration *d) {
    int name = d->type + 1, body = t->tokens[name + 1].next;
    if (!is_at(t, name, "main")) {
        mote_write_after(t, "fn ", name, name + 1);
        mote_text_add(t->out, "(");
    } else if (t->form.stage != STAGE_COMPUTE) {
        mote_text_add(t->out, "fn run(");
    } else { /* a compute shader has no inputs to copy, so it needs no other entry point */
        mote_text_print(t->out, "@compute @workgroup_size(%d) fn main(", t->form.workgroup_size);
        EACH_USED_BUILTIN(row, t, DECLARES_INPUT) {
            mote_text_print(t->out, "@builtin(%s) %s: %s, ", builtins[row].builtin, builtins[row].name,
                            builtins[row].type);
        }
    }
    for (int type = name + 2; type < body - 1;) {
        type = write_typed_name(t, type > name + 2 ? ", " : "", type, type + 1) + 1;
    }
    mote_text_add(t->out, ")");
    if (!is_at(t, d->type, "void")) mote_write_after(t, " -> ", d->type, name);
    write_statement(t, body, d->end, true);
}

static void write_struct(translator *t, const declaration *d) {
    int open = d->first + 2, close = t->tokens[open].next - 1;
    mote_write_tokens(t, d->first, open);
    mote_write_instead(t, open, "{");
    for (int type = open + 1, semicolon; type < close; type = semicolon + 1) {
        semicolon = find_token(t, type, close, ";");
        mote_write_instead(t, type, "");
        write_variables(t, "", type, semicolon, ",");
    }
    mote_write_instead(t, close, "}");
}

static void write_uniform_block(translator *t) {
    mote_text_add(t->out, "struct uniform_block {");
    EACH_DECLARATION(d, t) {
        if (d->kind == DECLARES_UNIFORM) write_variables(t, "\n    ", d->type, d->end - 1, ",");
    }
    mote_text_add(t->out, "\n}\n@group(0) @binding(0) var<uniform> uniforms: uniform_block;");
}

static void write_declaration(translator *t, const declaration *d, int *binding) {
    if (d->kind == DECLARES_NOTHING || (d->kind == DECLARES_UNIFORM && d->number > 0)) return;
    mote_write_instead(t, d->first, "");
    if (d->kind == DECLARES_TEXTURE || d->kind == DECLARES_BUFFER) {
        mote_text_print(t->out, "@group(0) @binding(%d) ", ++*binding);
    }
    const char *keyword = is_at(t, d->first, "const") ? "const " : "var<private> ";
    switch (d->kind) {
    case DECLARES_FUNCTION: write_function(t, d); return;
    case DECLARES_STRUCT: t->is_spaced = true, write_struct(t, d); return;
    case DECLARES_UNIFORM: write_uniform_block(t); return;
    case DECLARES_TEXTURE: keyword = "var "; break;
    case DECLARES_BUFFER:
        keyword = is_at(t, d->first, "readonly") ? "var<storage> " : "var<storage, read_write> ";
        break;
    default: break;
    }
    write_variables(t, keyword, d->type, d->end - 1, ";");
    if (d->kind == DECLARES_TEXTURE) {
        mote_text_print(t->out, "\n@group(0) @binding(%d) ", ++*binding);
        mote_write_after(t, "var ", d->type + 1, d->type + 2);
        mote_text_add(t->out, "_sampler: sampler;");
    }
}

/* Declares the struct of the entry point's inputs or outputs. */
static void write_interface(translator *t, declaration_kind kind, const char *name) {
    mote_text_print(t->out, "\nstruct %s {\n", name);
    EACH_DECLARATION(d, t) {
        if (d->kind != kind) continue;
        mote_text_print(t->out, "    @location(%d) %s", d->number,
                        is_at(t, d->first, "flat") ? "@interpolate(flat) " : "");
        write_variables(t, "", d->type, d->end - 1, ",\n");
    }
    EACH_USED_BUILTIN(row, t, kind) {
        mote_text_print(t->out, "    @builtin(%s) %s: %s,\n", builtins[row].builtin, builtins[row].name,
                        builtins[row].type);
    }
    mote_text_add(t->out, "}\n");
}

static void write_entry_point(translator *t) {
    mote_text_add(t->out, "\n");
    write_interface(t, DECLARES_INPUT, "stage_inputs");
    write_interface(t, DECLARES_OUTPUT, "stage_outputs");
    mote_text_print(t->out, "\n@%s fn main(given: stage_inputs) -> stage_outputs {",
                    t->form.stage == STAGE_VERTEX ? "vertex" : "fragment");
    EACH_DECLARATION(d, t) {
        if (d->kind != DECLARES_INPUT) continue;
        mote_write_after(t, "\n    ", d->type + 1, d->type + 2);
        mote_write_after(t, " = given.", d->type + 1, d->end);
    }
    EACH_USED_BUILTIN(row, t, DECLARES_INPUT) {
        mote_text_print(t->out, "\n    %s = %s(given.%s);", builtins[row].name, builtins[row].own_type,
                        builtins[row].name);
    }
    mote_text_add(t->out, "\n    run();\n    return stage_outputs(");
    EACH_DECLARATION(d, t) {
        if (d->kind != DECLARES_OUTPUT) continue;
        mote_write_after(t, "", d->type + 1, d->type + 2);
        mote_text_add(t->out, ", ");
    }
    EACH_USED_BUILTIN(row, t, DECLARES_OUTPUT) mote_text_print(t->out, "%s, ", builtins[row].name);
    mote_text_add(t->out, ");\n}");
}

void mote_write_wgsl(translator *t) {
    bool draws = t->form.stage != STAGE_COMPUTE;
    for (int row = 0; draws && row < COUNT_OF(builtins); row++) {
        if (!uses_builtin(t, row, builtins[row].kind)) continue;
        mote_text_print(t->out, "var<private> %s: %s;\n", builtins[row].name, builtins[row].own_type);
    }
    int binding = 0;
    EACH_DECLARATION(d, t) write_declaration(t, d, &binding);
    if (draws && !t->form.is_part) write_entry_point(t);
}
