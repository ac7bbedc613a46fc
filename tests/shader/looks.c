#include "shader/looks.h"

#include <stdio.h>

enum { LONGEST = 8192 };

static size_t read_text(const char *path, char text[LONGEST]) {
    FILE *file = fopen(path, "r");
    if (!file) fail_with("cannot open %s", path);
    size_t size = fread(text, 1, LONGEST - 1, file);
    assert_true(feof(file));
    (void)fclose(file);
    return size;
}

static const char *line_at(bool is_kind, int index) {
    static char text[LONGEST];
    if (!*text) {
        for (size_t at = read_text(MOTE_SOURCE_DIR "/tests/shader/looks.txt", text); at-- > 0;) {
            if (text[at] == '\n') text[at] = 0;
        }
    }
    for (const char *line = text; *line; line += strlen(line) + 1) {
        if (*line != '#' && (strncmp(line, "type", 4) == 0) == is_kind && index-- == 0) return line;
    }
    return NULL;
}

const char *kind_line(int index) {
    return line_at(true, index);
}

const char *look_line(int index) {
    return line_at(false, index);
}

bool is_tried(int kind, int look) {
    return kind < 3 || look == 0 || strstr(look_line(look), "normal");
}

const char *shaded_text(const char *kind, const char *look) {
    static char scene[LONGEST], text[LONGEST];
    if (!*scene) read_text(MOTE_SOURCE_DIR "/tests/shader/shaded.mote.json", scene);
    const char *mark = strstr(scene, "/* LOOK */");
    int size = snprintf(text, sizeof text, "%.*s%s, %s %s", (int)(mark - scene), scene, kind, look, mark);
    assert_in_range(size, 0, sizeof text - 1);
    return text;
}

mote_effect *shaded_effect(const char *kind, const char *look) {
    mote_error error;
    mote_effect *effect = mote_effect_parse(shaded_text(kind, look), NULL, &error);
    if (!effect) fail_with("%s, %s: %s", kind, look, error.message);
    return effect;
}
