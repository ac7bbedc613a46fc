/* From text, or a document, to an effect. */
#include "base/decimal.h"
#include "base/float_mode.h"
#include "base/hash.h"
#include "compile/emitter.h"
#include "compile/joint.h"
#include "compile/outline.h"
#include "compile/parameters.h"
#include "compile/preview.h"
#include "compile/tables.h"
#include "language/fields.h"
#include "language/objects.h"
#include "modules/built_in.h"
#include "modules/host.h"

static const char *keep_member(compilation *c, const mote_node *object, const char *key) {
    const mote_node *text = mote_text(c, object, key);
    return mote_keep_text(c, text ? text->string : NULL);
}

/* A file from a later version is not checked further, since all that is new in it would look like a mistake. */
static bool check_version(compilation *c, const mote_node *root) {
    const mote_node *given = mote_node_member(root, "mote");
    double version;
    if (mote_literal(given, &version) && version > FORMAT_VERSION) {
        refuse(c, given, "this file has format version %s, and this Mote reads up to %d; update Mote",
               mote_decimal_format(version).text, FORMAT_VERSION);
        return false;
    }
    if (!given) refuse(c, root, "an effect is an object that begins {mote: %d, emitters: [...]}", FORMAT_VERSION);
    return root->type == MOTE_NODE_OBJECT && (given || mote_node_member(root, "emitters"));
}

static void compile_emitters(compilation *c, const mote_node *list) {
    if (!mote_outline_emitters(c, list)) return;
    for (int i = 0; i < c->effect->info.emitter_count && !has_given_up(c); i++) {
        emitter_outline *next = &c->outlines[c->effect->step_order[i]];
        mote_compile_emitter(c, next);
        if (c->graph.too_large)
            refuse(c, next->object, "this emitter needs over %d operations a step; split it in two", MAX_NODES);
    }
}

static void compile_root(compilation *c, const mote_node *root) {
    mote_effect *effect = c->effect;
    if (!check_version(c, root)) return;
    mote_check_object(c, root, "the effect", mote_effect_fields, NULL);
    const setting_source from = {c, NULL, root, mote_effect_fields};
    read_constant(&from, "mote", 0);
    mote_text(c, root, "$schema");
    effect->info.name = keep_member(c, root, "name");
    effect->info.description = keep_member(c, root, "description");
    const mote_node *parameters = mote_node_member(root, "parameters");
    mote_compile_parameters(c, parameters);
    if (has_given_up(c)) return;
    effect->prewarm = read_constant(&from, "prewarm", 0);
    mote_compile_preview(c, mote_node_member(root, "preview"));
    compile_emitters(c, mote_node_member(root, "emitters"));
    if (!c->problems.errors && !has_given_up(c)) mote_warn_of_unused_parameters(c, parameters);
}

static void list_drawings(compilation *c) {
    mote_effect *effect = c->effect;
    size_t count = 0;
    for (int i = 0; i < effect->info.emitter_count; i++) count += (size_t)effect->emitters[i].drawing_count;
    const drawing **all = mote_keep(c, count, sizeof(const drawing *));
    for (int i = 0; all && i < effect->info.emitter_count; i++) {
        for (int k = 0; k < effect->emitters[i].drawing_count; k++) {
            const drawing *each = &effect->emitters[i].drawings[k];
            if (each->type != DRAW_LIGHT) all[effect->drawing_count++] = each;
        }
    }
    effect->drawings = all;
}

static void finish_effect(compilation *c) {
    mote_effect *effect = c->effect;
    if (!c->problems.errors && !has_given_up(c)) list_drawings(c);
    if (!c->problems.errors && !has_given_up(c) && !mote_join_drawings(effect, &c->assets))
        c->graph.out_of_memory = true;
    const char **files = mote_keep(c, c->assets.files.count, sizeof *files);
    for (size_t i = 0; files && i < c->assets.files.count; i++)
        files[effect->info.file_count++] = c->assets.files.items[i];
    effect->files = files;
    size_t size;
    const char *text = mote_document_text(c->problems.document, &size);
    effect->hash = hash_bytes(hash_word(c->assets.hash, effect->writable), text, size);
    /* What a host's module reads and writes decides which columns there are. */
    for (int i = 0; i < effect->info.emitter_count && effect->emitters; i++) {
        effect->hash = hash_word(effect->hash, (uint64_t)effect->emitters[i].column_count);
    }
}

static mote_effect *fail_early(const mote_effect_options *options, const mote_error *cause, mote_error *error) {
    if (options && options->report) options->report(options->user, cause);
    if (error) *error = *cause;
    return NULL;
}

static const char *fault_of(const mote_effect_options *options) {
    if ((unsigned)options->pass > MOTE_PASS_DEPTH) return "that pass is unknown";
    if (!is_within(options->pass_scale, 0, FLT_MAX)) return "pass_scale must be finite, and at least 0";
    return IS_CLEAR(options->reserved) ? NULL : RESERVED_FAULT;
}

static const mote_effect_options no_options;

mote_effect *mote_effect_compile(const mote_document *document, const mote_effect_options *options, mote_error *error) {
    if (!options) options = &no_options;
    mote_error early;
    mote_fail_memory(&early);
    const char *fault = document ? fault_of(options) : "the document is NULL";
    if (fault) mote_fail(&early, MOTE_ERROR_ARGUMENT, "%s", fault);
    mote_arena arena = {.allocator = options->allocator};
    mote_effect *effect = fault ? NULL : mote_arena_take(&arena, 1, sizeof *effect);
    if (!effect) return fail_early(options, &early, error);
    *effect = (mote_effect){arena,
                            .holders = 1,
                            .writable = options->writable,
                            .pass = options->pass,
                            .pass_scale = options->pass_scale,
                            .commutes = true};

    const module_catalogue modules = {mote_built_in_modules, mote_host_types(options, &effect->arena, &early)};
    if (!modules.hosts) {
        mote_effect_release(effect);
        return fail_early(options, &early, error);
    }
    compilation c = {
        .effect = effect,
        .options = options,
        .modules = &modules,
        .problems = {document, options},
        .assets = {&effect->arena, options, mote_document_name(document)},
        .graph = {&effect->arena},
    };
    float_mode host = enter_standard_floats();
    if (mote_graph_start(&c.graph)) compile_root(&c, mote_document_find(document, ""));
    finish_effect(&c);
    leave_standard_floats(host);
    c.problems.out_of_memory = c.problems.out_of_memory || c.graph.out_of_memory;
    bool is_sound = mote_problems_finish(&c.problems, error);
    mote_compilation_free(&c);
    if (!is_sound) mote_effect_release(effect);
    return is_sound ? effect : NULL;
}

static mote_effect *compile_text(const void *text, size_t size, const char *name, const mote_effect_options *options,
                                 mote_error *error) {
    mote_error early;
    mote_document *document =
        mote_document_parse(text, size, &(mote_document_options){name, options->allocator}, &early);
    if (!document) return fail_early(options, &early, error);
    mote_effect *effect = mote_effect_compile(document, options, error);
    mote_document_destroy(document);
    return effect;
}

mote_effect *mote_effect_parse(const char *text, const mote_effect_options *options, mote_error *error) {
    return compile_text(text, text ? strlen(text) : 0, NULL, options ? options : &no_options, error);
}

mote_effect *mote_effect_load(const char *path, const mote_effect_options *options, mote_error *error) {
    if (!options) options = &no_options;
    mote_error early;
    size_t size;
    mote_fail(&early, MOTE_ERROR_ARGUMENT, "the path is NULL");
    void *text = path ? mote_read_file(options, path, MAX_FILE_SIZE, &size, &early) : NULL;
    if (!text) return fail_early(options, &early, error);
    mote_effect *effect = compile_text(text, size, path, options, error);
    mote_free(&options->allocator, text);
    return effect;
}
