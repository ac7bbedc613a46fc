/* Reading a subcommand's words. Options may come anywhere, as "--name value" or "--name=value", and "--" ends them.
 * getopt_long would also take abbreviations, which a later option could break. */
#include "messages.h"
#include "mote/instance.h"
#include "option_table.h"

#include "base/words.h"

#include <stdlib.h>

static bool spells(const char *word, size_t length, const char *name) {
    return name && strlen(name) == length && !strncmp(word, name, length);
}

static const option_row *find_option(const command *chosen, const char *word, size_t length) {
    mote_spelling spelling = {.typed = word, .length = length};
    for (int id = 0; id < OPTION_COUNT; id++) {
        const option_row *row = &option_table[id];
        if (!(chosen->accepted >> id & 1)) continue;
        if (spells(word, length, row->name) || spells(word, length, row->short_name)) return row;
        mote_spelling_offer(&spelling, row->name);
    }
    complain("%s has no option %.*s; %s", chosen->name, (int)length, word,
             chosen->accepted ? mote_spelling_advice(&spelling) : "it takes none");
    return NULL;
}

/* Returns how many words it used, or 0 for a wrong call. `next` may be NULL. */
static int read_option(options *given, const command *chosen, const char *word, const char *next) {
    size_t length = strcspn(word, "=");
    const option_row *row = find_option(chosen, word, length);
    if (!row) return 0;
    given->typed |= (option_set)1 << (row - option_table);
    bool attached = word[length] == '=';
    if (!row->value) return attached ? complain("%s takes no value", row->name) : 1;

    const char *value = attached ? word + length + 1 : next;
    if (!value) return complain("%.*s needs %s", (int)length, word, row->wanted);
    if (!row->read(row, value, (char *)given + row->member)) {
        return complain("%.*s needs %s, not \"%s\"", (int)length, word, row->wanted, value);
    }
    return attached ? 1 : 2;
}

static bool read_words(options *given, const command *chosen, int count, char **words) {
    bool options_ended = false;
    for (int i = 0, used; i < count; i += used) {
        used = 1;
        if (options_ended || words[i][0] != '-' || !words[i][1]) {
            given->operands.items[given->operands.count++] = words[i];
        } else if (!strcmp(words[i], "--")) {
            options_ended = true;
        } else {
            used = read_option(given, chosen, words[i], i + 1 < count ? words[i + 1] : NULL);
            if (!used) return false;
        }
    }
    if (given->operands.count > chosen->most_operands) {
        return complain("\"%s\" is one word too many for: mote %s %s", given->operands.items[chosen->most_operands],
                        chosen->name, chosen->usage);
    }
    if (given->operands.count < chosen->least_operands || (chosen->required & ~given->typed)) {
        return complain("something is missing from: mote %s %s", chosen->name, chosen->usage);
    }
    return true;
}

static bool read_instruction_set(mote_simd *simd) {
    static const char *const names[] = {[MOTE_SIMD_SCALAR] = "scalar",
                                        [MOTE_SIMD_SSE2] = "sse2",
                                        [MOTE_SIMD_AVX2] = "avx2",
                                        [MOTE_SIMD_AVX512] = "avx512",
                                        [MOTE_SIMD_NEON] = "neon"};
    const char *name = getenv("MOTE_SIMD");
    if (!name || !*name) return true;
    for (*simd = MOTE_SIMD_SCALAR; *simd <= MOTE_SIMD_NEON; ++*simd) {
        if (!mote_words_equal(name, names[*simd])) continue;
        return mote_simd_name(*simd) || complain("MOTE_SIMD asks for %s, which this machine lacks; its best is %s",
                                                 name, mote_simd_name(MOTE_SIMD_BEST));
    }
    return complain("MOTE_SIMD must be scalar, sse2, avx2, avx512 or neon, not \"%s\"", name);
}

/* Only OpenGL can draw particles that are on the GPU. */
static bool match_processors(options *given, const command *chosen) {
    bool needs_gl = given->simulate == MOTE_SIMULATE_GPU,
         draws = (chosen->accepted & OPTION(RENDERER)) || has_option(given, RASTER);
    if (needs_gl && (has_option(given, RASTER) || (has_option(given, RENDERER) && given->renderer == RENDERER_CPU)))
        return complain("the CPU renderer cannot draw particles that are on the GPU; leave out --simulate gpu");
    if (needs_gl) given->renderer = RENDERER_GL;
    if (draws && given->renderer == RENDERER_CPU) given->simulate = MOTE_SIMULATE_CPU;
    return true;
}

exit_status options_read(options *given, const command *chosen, int count, char **words) {
    *given = (options){.fps = 60, .size = {1280, 720}, .frame_count = 600, .supersampling = 1};
    const char **lists = allocate(4 * (size_t)count + 1, sizeof *lists);
    if (!lists) return EXIT_FAILED;
    given->operands.items = lists;
    given->parameters.items = lists + count;
    given->edits.items = lists + 2 * (size_t)count;
    given->solos.items = lists + 3 * (size_t)count;
    if (!read_words(given, chosen, count, words) || !match_processors(given, chosen)) return EXIT_WRONG_CALL;
    return read_instruction_set(&given->simd) ? EXIT_DONE : EXIT_FAILED;
}

void options_free(options *given) {
    free(given->operands.items);
}
