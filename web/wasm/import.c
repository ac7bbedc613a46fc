/* For src/import.ts. */

#include "mote/import.h"

#include "bridge.h"

/* It fills `target` unless that is NULL, and returns the size, or -1 for a failure. */
int IMPORT(encode_png)(const void *pixels, int width, int height, void *target);

static bool encode_in_host(void *user, const mote_image *image, void *bytes, size_t *size) {
    (void)user;
    int made = encode_png(image->pixels, image->width, image->height, bytes);
    if (made >= 0) *size = (size_t)made;
    return made >= 0;
}

void EXPORT(import_format)(const void *bytes, size_t size) {
    const char *format = mote_import_format(bytes, size);
    if (format)
        put_word(NULL, format);
    else
        put_null(NULL);
}

void EXPORT(import_effects)(const void *bytes, size_t size, const char *name, const char *asset_root, bool embed) {
    mote_error error;
    mote_import_options options = {.name = name,
                                   .asset_root = asset_root,
                                   .embed_textures = embed,
                                   .read_file = read_from_host,
                                   .report = report_problem,
                                   .decode_image = decode_in_host,
                                   .encode_png = encode_in_host};
    mote_import *import = mote_import_parse(bytes, size, &options, &error);
    if (!import) {
        report_problem(NULL, &error);
        return;
    }
    begin_object(NULL);
    begin_list("effects");
    for (int i = 0; mote_import_effect(import, i); i++) {
        begin_object(NULL);
        put_string("name", mote_import_effect(import, i)->name);
        put_string("text", mote_import_effect(import, i)->text);
        end();
    }
    end();
    begin_list("assets");
    for (int i = 0; mote_import_asset(import, i); i++) {
        const mote_imported_asset *asset = mote_import_asset(import, i);
        begin_object(NULL);
        put_string("name", asset->name);
        put_bytes("bytes", asset->bytes, asset->size);
        end();
    }
    end();
    end();
    mote_import_destroy(import);
}
