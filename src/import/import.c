#include "base/unicode.h"
#include "base/words.h"
#include "import/importer.h"

#define READABLE "three.js ParticleEngine presets, and Particle Designer's XML plist, pex and JSON"

const char *mote_import_format(const void *bytes, size_t size) {
    if (size > MOST_BYTES) size = MOST_BYTES;
    const mote_allocator standard = {0};
    mote_decoded_text decoded = bytes ? mote_text_decode(bytes, size, &standard) : (mote_decoded_text){0};
    const mote_foreign_format *format = decoded.text ? mote_recognize(decoded.text, decoded.size) : NULL;
    mote_free(&standard, decoded.text);
    return format ? format->name : NULL;
}

static bool refuse_choice(const mote_importer *importer) {
    const char *wanted = importer->options.effect;
    mote_spelling names = {.typed = wanted ? wanted : "", .length = wanted ? strlen(wanted) : 0};
    for (size_t i = 0; i < importer->found.count; i++) mote_spelling_offer(&names, importer->found.items[i].name);
    mote_place file = {importer->options.name, 0, 0};
    if (wanted) {
        mote_fail_at(importer->error, MOTE_ERROR_ARGUMENT, file, "it holds no effect \"%s\"; %s", wanted,
                     mote_spelling_advice(&names));
    } else {
        mote_fail_at(importer->error, MOTE_ERROR_ARGUMENT, file, "it holds %d effects: %s; pick one, as %s#%s",
                     (int)importer->found.count, names.known, file.file, importer->found.items[0].name);
    }
    return false;
}

static bool import_file(mote_importer *importer, const void *bytes, size_t size) {
    if (size > MOST_BYTES) return mote_importer_refuse(importer, NOWHERE, "it is larger than the limit of 64 MiB");
    mote_decoded_text decoded = mote_text_decode(bytes, size, importer->allocator);
    if (!decoded.text) return mote_importer_out_of_memory(importer);
    importer->bytes = bytes;
    importer->byte_count = size;
    importer->text = decoded.text;
    importer->size = decoded.size;
    importer->was_utf16 = decoded.was_utf16;

    const mote_foreign_format *format = mote_recognize(decoded.text, decoded.size);
    if (!format)
        return mote_importer_refuse(importer, NOWHERE, "this is none of the formats that can be imported: " READABLE);
    if (!format->convert) {
        mote_fail_at(importer->error, MOTE_ERROR_UNSUPPORTED, (mote_place){importer->options.name, 0, 0},
                     "this is in the %s format, which Mote does not read yet; it reads " READABLE, format->name);
        return false;
    }
    if (decoded.damaged)
        return mote_importer_refuse(importer, decoded.size, "half of a UTF-16 character; the file is damaged");
    if (!(format->find ? format->find(importer) : mote_importer_offer(importer, "", 0, NOWHERE))) return false;

    const char *wanted = importer->options.effect;
    if (!wanted && importer->options.single && importer->found.count > 1) return refuse_choice(importer);
    for (size_t i = 0; i < importer->found.count; i++) {
        mote_found_effect effect = importer->found.items[i];
        if ((!wanted || mote_words_equal(wanted, effect.name)) && !format->convert(importer, effect)) return false;
    }
    return importer->result->effects.count > 0 || refuse_choice(importer);
}

mote_import *mote_import_parse(const void *bytes, size_t size, const mote_import_options *options, mote_error *error) {
    if (!bytes) {
        mote_fail(error, MOTE_ERROR_ARGUMENT, "the bytes to import are NULL");
        return NULL;
    }
    mote_error failure = {0};
    mote_importer importer = {.options = options ? *options : (mote_import_options){0}, .error = &failure};
    if (!importer.options.name) importer.options.name = UNNAMED_TEXT;
    importer.allocator = &importer.options.allocator;
    importer.scratch.allocator = *importer.allocator;
    importer.result = mote_allocate_zeroed(importer.allocator, 1, sizeof *importer.result);
    if (!importer.result) {
        mote_fail_memory(error);
        return NULL;
    }
    importer.result->arena.allocator = *importer.allocator;

    bool done = import_file(&importer, bytes, size);
    mote_free(importer.allocator, importer.found.items);
    mote_free(importer.allocator, importer.text);
    mote_arena_free(&importer.scratch);
    if (done) return importer.result;
    mote_import_destroy(importer.result);
    if (error) *error = failure;
    return NULL;
}

const mote_imported_effect *mote_import_effect(const mote_import *import, int index) {
    return import && index >= 0 && (size_t)index < import->effects.count ? &import->effects.items[index] : NULL;
}

void mote_import_destroy(mote_import *import) {
    if (!import) return;
    mote_free(&import->arena.allocator, import->effects.items);
    mote_arena_free(&import->arena);
    mote_free(&import->arena.allocator, import);
}
