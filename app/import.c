/* mote import */
#include "mote/import.h"
#include "command.h"
#include "input.h"
#include "messages.h"
#include "output.h"

#include <stdlib.h>

static mote_import *read_import(const options *given) {
    mote_import_options wanted = {.asset_root = given->asset_root, .report = print_problem};
    char *path = split_effect_name(given->operands.items[0], &wanted.effect);
    if (!path) return NULL;
    wanted.name = path;
    mote_error error;
    size_t size;
    char *bytes = read_file(path, &size, &error);
    mote_import *import = bytes ? mote_import_parse(bytes, size, &wanted, &error) : NULL;
    if (!import) print_problem(NULL, &error);
    free(bytes);
    free(path);
    return import;
}

static bool prepare(output **file, const char *folder, const char *name, const char *suffix, const void *bytes,
                    size_t size) {
    char *path = format_text("%s/%s%s", folder, name, suffix);
    *file = path ? output_open(path, OUTPUT_NEW) : NULL;
    free(path);
    if (!*file) return false;
    output_write(*file, bytes, size);
    return output_flush(*file);
}

/* No file appears until all can. The assets come first, so that no effect is ever without its own. */
static bool write_effects(const mote_import *import, const char *folder) {
    int assets = 0, effects = 0;
    while (mote_import_asset(import, assets)) assets++;
    while (mote_import_effect(import, effects)) effects++;
    output **files = allocate((size_t)assets + (size_t)effects, sizeof(output *));
    if (!files) return false;

    bool fine = true;
    for (int i = 0; fine && i < effects; i++) {
        const mote_imported_effect *effect = mote_import_effect(import, i);
        fine = prepare(&files[assets + i], folder, effect->name, ".mote.json", effect->text, strlen(effect->text));
    }
    for (int i = 0; fine && i < assets; i++) {
        const mote_imported_asset *asset = mote_import_asset(import, i);
        fine = prepare(&files[i], folder, asset->name, "", asset->bytes, asset->size);
    }
    for (int i = 0; i < assets + effects; i++) {
        fine = fine && output_commit_owned(&files[i]);
        if (fine && i >= assets) printf("%s/%s.mote.json\n", folder, mote_import_effect(import, i - assets)->name);
        output_discard(files[i]);
    }
    free(files);
    return fine;
}

exit_status run_import(const options *given) {
    mote_import *import = read_import(given);
    bool done = import && make_folder(given->output) && write_effects(import, given->output);
    mote_import_destroy(import);
    return done ? EXIT_DONE : EXIT_FAILED;
}
