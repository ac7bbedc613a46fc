/* mote shaders */
#include "command.h"
#include "messages.h"
#include "output.h"
#include "source.h"

#include "geometry/tables.h"
#include "mote/shader_text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { FILES = 3 };

static const char *const endings[][FILES] = {
    [MOTE_LANGUAGE_GLSL] = {"vert.glsl", "frag.glsl", "json"},
    [MOTE_LANGUAGE_GLSL_ES] = {"vert.glsl", "frag.glsl", "json"},
    [MOTE_LANGUAGE_VULKAN] = {"vert", "frag", "json"},
    [MOTE_LANGUAGE_WGSL] = {"vert.wgsl", "frag.wgsl", "json"},
};

static bool write_text(const options *given, int index, mote_batch_kind kind, const char *ending, const char *text) {
#define NAME_OF(NAME, name, ...) #name,
    static const char *const kinds[] = {BATCH_KINDS(NAME_OF)};
    char *path = format_text("%s/%d-%s.%s", given->output, index, kinds[kind], ending);
    bool written = path && write_file(path, OUTPUT_REPLACE, text, strlen(text));
    if (written) puts(path);
    free(path);
    return written;
}

static bool write_shaders(const options *given, int index, const mote_material *material, mote_batch_kind kind) {
    mote_error error;
    mote_shader_options form = {(mote_language)given->language, .linear = has_option(given, LINEAR)};
    mote_shader_text *made = mote_shader_text_create(material, kind, &form, &error);
    if (!made) return complain("%s", error.message);
    const char *const texts[FILES] = {made->vertex, made->fragment, made->description};
    bool written = true;
    for (int i = 0; i < FILES && written; i++) {
        written = write_text(given, index, kind, endings[given->language][i], texts[i]);
    }
    mote_shader_text_destroy(made);
    return written;
}

exit_status run_shaders(const options *given) {
    source read;
    bool done = source_open(&read, given->operands.items[0], given) && make_folder(given->output);
    const mote_material *material;
    mote_batch_kind kind;
    for (int i = 0; done && (material = mote_effect_material(read.effect, i, &kind)); i++) {
        done = write_shaders(given, i, material, kind);
    }
    source_close(&read);
    return done ? EXIT_DONE : EXIT_FAILED;
}
