/* From text, or a document, to an effect. */
#include "compile/compile.h"

#include "base/decimal.h"
#include "base/hash.h"
#include "compile/joint.h"

const char *mote_keep_text(builder *b, const char *text) {
    const char *kept = text ? mote_arena_string(b->graph.arena, text, strlen(text)) : "";
    if (!kept) b->graph.out_of_memory = true;
    return kept ? kept : "";
}

static const char *keep_member(builder *b, const mote_node *object, const char *key) {
    const mote_node *text = mote_text(b, object, key);
    return mote_keep_text(b, text ? text->string : NULL);
}

/* A file from a later version is not checked further, since all that is new in it would look like a mistake. */
static bool check_version(builder *b, const mote_node *root) {
    const mote_node *given = mote_node_member(root, "mote");
    double version;
    if (mote_literal(given, &version) && version > FORMAT_VERSION) {
        refuse(b, given, "this file has format version %s, and this Mote reads up to %d; update Mote",
               mote_decimal_format(version).text, FORMAT_VERSION);
        return false;
    }
    if (!given) refuse(b, root, "an effect is an object that begins {mote: %d, emitters: [...]}", FORMAT_VERSION);
    return root->type == MOTE_NODE_OBJECT && (given || mote_node_member(root, "emitters"));
}

static void compile_emitters(builder *b, const mote_node *list) {
    if (!mote_outline_emitters(b, list)) return;
    emitter_plan *plan = mote_allocate(&b->options->allocator, sizeof *plan);
    if (!plan) b->graph.out_of_memory = true;
    for (int i = 0; plan && i < b->effect->info.emitter_count && !builder_gave_up(b); i++) {
        b->outline = &b->outlines[b->effect->step_order[i]];
        mote_compile_emitter(b, plan);
        if (!b->graph.too_large) continue;
        refuse(b, b->outline->object, "this emitter needs over %d operations a step; split it in two", MAX_NODES);
    }
    b->outline = NULL;
    mote_free(&b->options->allocator, plan);
}

static void compile_root(builder *b, const mote_node *root) {
    mote_effect *effect = b->effect;
    if (!check_version(b, root)) return;
    mote_check_object(b, root, "the effect", mote_effect_fields, NULL);
    mote_read_constant(b, root, mote_effect_fields, "mote", 0);
    mote_text(b, root, "$schema");
    effect->info.name = keep_member(b, root, "name");
    effect->info.description = keep_member(b, root, "description");
    const mote_node *parameters = mote_node_member(root, "parameters");
    mote_compile_parameters(b, parameters);
    if (builder_gave_up(b)) return;
    effect->prewarm = mote_read_constant(b, root, mote_effect_fields, "prewarm", 0);
    mote_compile_preview(b, mote_node_member(root, "preview"));
    compile_emitters(b, mote_node_member(root, "emitters"));

    int index = 0;
    EACH_MEMBER(member, b->problems.errors || builder_gave_up(b) ? NULL : parameters) {
        if (mote_words_equal(member->key, "extras") || b->parameter_used[index++]) continue;
        mote_problem(&b->problems, MOTE_OK, member->key_start, "nothing reads the parameter \"%.60s\"", member->key);
    }
}

static void finish_effect(builder *b) {
    mote_effect *effect = b->effect;
    const char **files = mote_graph_take(&b->graph, b->assets.files.count, sizeof *files);
    for (size_t i = 0; files && i < b->assets.files.count; i++)
        files[effect->info.file_count++] = b->assets.files.items[i];
    effect->files = files;
    size_t size;
    const char *text = mote_document_text(b->problems.document, &size);
    effect->hash = hash_bytes(hash_word(b->assets.hash, effect->writable), text, size);
    /* What a host's module reads and writes decides which columns there are. */
    for (int i = 0; i < effect->info.emitter_count && effect->emitters; i++) {
        effect->hash = hash_word(effect->hash, (uint64_t)effect->emitters[i].column_count);
    }
}

static void free_builder(builder *b) {
    const mote_allocator *allocator = &b->options->allocator;
    for (int i = 0; b->outlines && i < b->effect->info.emitter_count; i++) {
        mote_free(allocator, b->outlines[i].variables);
        mote_free(allocator, b->outlines[i].alive_events.items);
        mote_names_free(&b->outlines[i].variable_names, allocator);
    }
    void *blocks[] = {b->outlines, b->parameter_used, b->zone_tables.items, b->roots.items,
                      b->collider_arguments.items};
    for (int i = 0; i < COUNT_OF(blocks); i++) mote_free(allocator, blocks[i]);
    mote_assets_finish(&b->assets);
    mote_graph_free(&b->graph);
    mote_free(allocator, b);
}

static mote_effect *fail_early(const mote_effect_options *options, const mote_error *cause, mote_error *error) {
    if (options && options->report) options->report(options->user, cause);
    if (error) *error = *cause;
    return NULL;
}

static const mote_effect_options no_options;

mote_effect *mote_effect_compile(const mote_document *document, const mote_effect_options *options, mote_error *error) {
    if (!options) options = &no_options;
    mote_error early;
    mote_fail_memory(&early);
    const char *fault = !document ? "the document is NULL" : IS_CLEAR(options->reserved) ? NULL : RESERVED_FAULT;
    if (fault) mote_fail(&early, MOTE_ERROR_ARGUMENT, "%s", fault);
    mote_arena arena = {.allocator = options->allocator};
    mote_effect *effect = fault ? NULL : mote_arena_take(&arena, 1, sizeof *effect);
    if (!effect) return fail_early(options, &early, error);
    *effect = (mote_effect){arena, .holders = 1, .writable = options->writable, .commutes = true};

    const module_type *host_modules = mote_host_types(options, &effect->arena, &early);
    builder *b = host_modules ? mote_allocate_zeroed(&options->allocator, 1, sizeof *b) : NULL;
    if (!b) {
        mote_effect_release(effect);
        return fail_early(options, &early, error);
    }
    b->effect = effect;
    b->options = options;
    b->host_modules = host_modules;
    b->problems = (problem_list){document, options};
    b->assets = (mote_assets){&effect->arena, options, mote_document_name(document)};
    b->graph.arena = &effect->arena;
    if (mote_graph_start(&b->graph)) compile_root(b, mote_document_find(document, ""));
    if (!b->problems.errors && !builder_gave_up(b) && !mote_join_drawings(effect, &b->assets)) b->graph.out_of_memory = true;
    finish_effect(b);
    b->problems.out_of_memory = b->problems.out_of_memory || b->graph.out_of_memory;
    bool is_sound = mote_problems_finish(&b->problems, error);
    free_builder(b);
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
