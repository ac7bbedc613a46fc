/* mote import */
#include "mote/import.h"
#include "command.h"
#include "input.h"
#include "messages.h"
#include "output.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>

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

/* Makes the folder, and any above it that are missing. */
static bool make_folder(const char *folder) {
    char *path = format_text("%s/", folder);
    bool made = path != NULL;
    for (char *slash = path; made && (slash = strchr(slash + 1, '/')) != NULL; *slash = '/') {
        *slash = 0;
        struct stat existing;
        if (mkdir(path, 0777) == 0) continue;
        int failure = errno == EEXIST ? ENOTDIR : errno;
        made = (stat(path, &existing) == 0 && S_ISDIR(existing.st_mode)) ||
               complain("cannot make the folder %s: %s", path, strerror(failure));
    }
    free(path);
    return made;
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

/* No file appears until all can. */
static bool write_effects(const mote_import *import, const char *folder) {
    int count = 0;
    while (mote_import_effect(import, count)) count++;
    struct {
        output *texture, *text;
    } *files = allocate((size_t)count, sizeof *files);
    if (!files) return false;

    bool fine = true;
    for (int i = 0; fine && i < count; i++) {
        const mote_imported_effect *effect = mote_import_effect(import, i);
        fine = prepare(&files[i].text, folder, effect->name, ".mote.json", effect->text, strlen(effect->text)) &&
               (!effect->texture_name ||
                prepare(&files[i].texture, folder, effect->texture_name, "", effect->texture, effect->texture_size));
    }
    for (int i = 0; i < count; i++) {
        fine = fine && (!files[i].texture || output_commit_owned(&files[i].texture)) &&
               output_commit_owned(&files[i].text);
        if (fine) printf("%s/%s.mote.json\n", folder, mote_import_effect(import, i)->name);
        output_discard(files[i].texture);
        output_discard(files[i].text);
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
