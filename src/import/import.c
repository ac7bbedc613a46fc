#include "base/words.h"
#include "import/files.h"
#include "import/formats.h"

const char *mote_import_format(const void *bytes, size_t size) {
    bool failed;
    const mote_foreign_format *format = bytes ? mote_recognize(bytes, size, &(mote_allocator){0}, &failed) : NULL;
    return format ? format->name : NULL;
}

static bool refuse_choice(mote_importer *importer) {
    const char *wanted = importer->options.effect;
    mote_spelling names = {.typed = wanted ? wanted : "", .length = wanted ? strlen(wanted) : 0};
    for (size_t i = 0; i < importer->found.count; i++) mote_spelling_offer(&names, importer->found.items[i].name);
    mote_place file = {importer->options.name, 0, 0};
    if (wanted) {
        mote_fail_at(&importer->failure, MOTE_ERROR_ARGUMENT, file, "it holds no effect \"%s\"; %s", wanted,
                     mote_spelling_advice(&names));
    } else {
        mote_fail_at(&importer->failure, MOTE_ERROR_ARGUMENT, file, "it holds %d effects: %s; pick one, as %s#%s",
                     (int)importer->found.count, names.known, file.file, importer->found.items[0].name);
    }
    return false;
}

/* NULL if the file cannot be read. */
static const mote_format_reader *choose_reader(mote_importer *importer) {
    bool failed;
    const mote_foreign_file *file = &importer->file;
    const mote_foreign_format *format = mote_recognize(file->bytes, file->byte_count, importer->allocator, &failed);
    if (format && format->reader) return format->reader;
    if (failed) mote_importer_out_of_memory(importer);
    const char *readable = mote_readable_formats(importer);
    if (!format) {
        mote_importer_refuse(importer, NOWHERE, "this is none of the formats that can be imported: %s", readable);
    } else if (format->advice && !has_failed(importer)) {
        mote_fail_at(&importer->failure, MOTE_ERROR_UNSUPPORTED, (mote_place){file->path, 0, 0},
                     "this is in the %s format, which is not read; %s", format->name, format->advice);
    } else if (!has_failed(importer)) {
        mote_fail_at(&importer->failure, MOTE_ERROR_UNSUPPORTED, (mote_place){file->path, 0, 0},
                     "this is in the %s format, which is not among those that can be imported: %s", format->name,
                     readable);
    }
    return NULL;
}

static bool convert(mote_importer *importer, const mote_format_reader *reader, mote_found_effect found) {
    mote_import *result = importer->result;
    mote_imported_effect effect = {mote_arena_string(&result->arena, found.name, strlen(found.name))};
    if (!effect.name || !array_push(importer->allocator, &result->effects, effect))
        return mote_importer_out_of_memory(importer);
    importer->effect_name = effect.name;
    return reader->convert(importer, found.start) && !has_failed(importer);
}

static bool import_file(mote_importer *importer) {
    if (importer->file.byte_count > MOST_BYTES)
        return mote_importer_refuse(importer, NOWHERE, "it is larger than the limit of 64 MiB");
    const mote_format_reader *reader = choose_reader(importer);
    if (!reader || (reader->needs_text && !mote_foreign_decode(importer, &importer->file))) return false;
    if (!(reader->find ? reader->find(importer) : mote_importer_offer(importer, "", 0, NULL))) return false;

    const char *wanted = importer->options.effect;
    if (!wanted && importer->options.single && importer->found.count > 1) return refuse_choice(importer);
    for (size_t i = 0; i < importer->found.count; i++) {
        mote_found_effect effect = importer->found.items[i];
        if ((!wanted || mote_words_equal(wanted, effect.name)) && !convert(importer, reader, effect)) return false;
    }
    return importer->result->effects.count > 0 || refuse_choice(importer);
}

mote_import *mote_import_parse(const void *bytes, size_t size, const mote_import_options *options, mote_error *error) {
    if (!bytes) {
        mote_fail(error, MOTE_ERROR_ARGUMENT, "the bytes to import are NULL");
        return NULL;
    }
    mote_importer importer = {.options = options ? *options : (mote_import_options){0}, .read_bytes = size};
    if (!importer.options.name) importer.options.name = UNNAMED_TEXT;
    importer.file = (mote_foreign_file){importer.options.name, bytes, size};
    importer.allocator = &importer.options.allocator;
    importer.scratch.allocator = *importer.allocator;
    importer.result = mote_allocate_zeroed(importer.allocator, 1, sizeof *importer.result);
    if (!importer.result) {
        mote_fail_memory(error);
        return NULL;
    }
    importer.result->arena.allocator = *importer.allocator;

    bool done = import_file(&importer);
    mote_document_destroy(importer.document);
    mote_arena_free(&importer.scratch);
    if (done) return importer.result;
    mote_import_destroy(importer.result);
    if (error) *error = importer.failure;
    return NULL;
}

const mote_imported_effect *mote_import_effect(const mote_import *import, int index) {
    return import && index >= 0 && (size_t)index < import->effects.count ? &import->effects.items[index] : NULL;
}

const mote_imported_asset *mote_import_asset(const mote_import *import, int index) {
    return import && index >= 0 && (size_t)index < import->assets.count ? &import->assets.items[index] : NULL;
}

void mote_import_destroy(mote_import *import) {
    if (!import) return;
    mote_free(&import->arena.allocator, import->effects.items);
    mote_free(&import->arena.allocator, import->assets.items);
    mote_arena_free(&import->arena);
    mote_free(&import->arena.allocator, import);
}
