#include "help.h"

#include <string.h>

enum { LINE_WIDTH = 79, OPTION_WIDTH = 26 };

const help_topic help_topics[] = {
    {"Effects", "EFFECT is a file, or else the name of a bundled effect. A file of another tool that mote can import "
                "is taken too, and FILE#NAME picks one effect of several."},
    {"Textures and meshes",
     "An effect may read only files under its own folder. If its art lies elsewhere, give --asset-root a folder that holds the art."},
    {"Files",
     "An output replaces only the file that you name, and never the effect or its textures and meshes. A sheet's map replaces only a map that mote wrote. "
     "A clip of PNG frames removes the frames that mote wrote for a longer clip of that name. "
     "Each file is written beside its target and renamed into place, so a failure, a full disk or Ctrl-C never "
     "leaves half a file or harms an old one."},
    {"Messages",
     "Results go to standard output, and messages to standard error. Long work shows its progress on a terminal. "
     "render and dump warn if births were dropped because an emitter's capacity or the world's budget was full."},
    {"Environment",
     "MOTE_SIMD=scalar, sse2, avx2, avx512 or neon forces an instruction set. Each gives the same results, and "
     "one that the machine lacks is an error."},
    {"Exit status", "The status is 0 for success, 1 for bad input or a failure, and 2 for a wrong call."},
};

const int help_topic_count = sizeof help_topics / sizeof *help_topics;

option_label label_option(const option_row *row) {
    option_label label;
    snprintf(label.text, sizeof label.text, "%s%s%s%s%s", row->short_name ? row->short_name : "",
             row->short_name ? ", " : "", row->name, row->value ? " " : "", row->value ? row->value : "");
    return label;
}

/* The cursor is at column `indent` already. */
static void print_wrapped(FILE *stream, const char *text, int indent) {
    for (int column = indent; *text;) {
        int length = (int)strcspn(text, " ");
        if (column > indent && column + 1 + length > LINE_WIDTH) column = fprintf(stream, "\n%*s", indent, "") - 1;
        column += fprintf(stream, "%s%.*s", column > indent ? " " : "", length, text);
        text += length + (text[length] == ' ');
    }
    fputc('\n', stream);
}

void print_overview(FILE *stream) {
    fputs("Usage: mote SUBCOMMAND [OPTION]...\n\nPlays particle effects, and makes pictures of them.\n\n", stream);
    for (int i = 0; i < command_count; i++) fprintf(stream, "  %-8s %s\n", commands[i].name, commands[i].summary);
    for (int i = 0; i < help_topic_count; i++) {
        fputc('\n', stream);
        print_wrapped(stream, help_topics[i].text, 0);
    }
    fputs("\nEach subcommand has --help, and mote --version prints the version.\n\n"
          "Example:\n  mote render snow -o snow.png\n",
          stream);
}

void print_help(FILE *stream, const command *chosen) {
    fprintf(stream, "Usage: mote %s%s%s%s\n\n", chosen->name, *chosen->usage ? " " : "", chosen->usage,
            chosen->accepted & ~OPTION(OUTPUT) ? " [OPTION]..." : "");
    print_wrapped(stream, chosen->details, 0);
    if (chosen->accepted) fputs("\nOptions:\n", stream);
    for (int id = 0; id < OPTION_COUNT; id++) {
        if (!(chosen->accepted >> id & 1)) continue;
        int column = fprintf(stream, "  %s", label_option(&option_table[id]).text);
        if (column + 2 > OPTION_WIDTH) column = fprintf(stream, "\n") - 1;
        fprintf(stream, "%*s", OPTION_WIDTH - column, "");
        print_wrapped(stream, option_table[id].help, OPTION_WIDTH);
    }
    fprintf(stream, "\nExample:\n  %s\n", chosen->example);
}
