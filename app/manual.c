/* Writes the manual from the tables that --help prints: `mote_manual roff` is app/mote.1, and `mote_manual markdown` is
 * docs/command.md. The target `manual` writes both, and a test checks that they are current. */
#include "help.h"

#include <ctype.h>
#include <string.h>

static const char introduction[] = "The mote command checks, plays and renders particle effects, bakes them into clips "
                                   "and sprite sheets, and imports other tools' files.";
static const char shared_title[] = "Playback options";

static option_set own_options(const command *chosen) {
    return (chosen->accepted & PLAY_OPTIONS) == PLAY_OPTIONS ? chosen->accepted & ~PLAY_OPTIONS : chosen->accepted;
}

static void print_roff_line(const char *request, const char *text) {
    printf("%s%s", request, *text == '\'' || *text == '.' ? "\\&" : "");
    for (; *text; text++) {
        const char *special = *text == '-' ? "\\-" : *text == '\'' ? "\\(aq" : *text == '"' ? "\\(dq" : NULL;
        special ? fputs(special, stdout) : putchar(*text);
    }
    putchar('\n');
}

static void print_roff_heading(const char *title) {
    fputs(".SH ", stdout);
    for (; *title; title++) putchar(toupper(*title));
    putchar('\n');
}

static void print_roff_options(option_set shown) {
    for (int id = 0; id < OPTION_COUNT; id++) {
        if (!(shown >> id & 1)) continue;
        print_roff_line(".TP\n.B ", label_option(&option_table[id]).text);
        print_roff_line("", option_table[id].help);
    }
}

static void print_roff(void) {
    puts(".\\\" Written by the build target \"manual\" from commands.c, option_table.c and help.c: edit those.\n"
         ".TH MOTE 1 \"\" \"Mote\"\n.nh\n.ad l\n.SH NAME\nmote \\- play, render and bake particle effects\n"
         ".SH SYNOPSIS\n.B mote\n.I SUBCOMMAND\n.RI [ OPTION ]...");
    print_roff_line(".SH DESCRIPTION\n", introduction);
    print_roff_heading("Subcommands");
    for (const command *each = commands; each < commands + command_count; each++) {
        printf(".SS mote %s%s", each->name, *each->usage ? " " : "");
        print_roff_line("", each->usage);
        print_roff_line("", each->details);
        print_roff_line(".IP\n.EX\n", each->example);
        puts(".EE");
        print_roff_options(own_options(each));
    }
    print_roff_heading(shared_title);
    print_roff_options(PLAY_OPTIONS);
    for (int i = 0; i < help_topic_count; i++) {
        print_roff_heading(help_topics[i].title);
        print_roff_line("", help_topics[i].text);
    }
}

static void print_markdown_options(option_set shown) {
    if (shown) puts("\n| option | meaning |\n|---|---|");
    for (int id = 0; id < OPTION_COUNT; id++) {
        if (!(shown >> id & 1)) continue;
        option_label label = label_option(&option_table[id]);
        fputs("| `", stdout);
        for (const char *at = label.text; *at; at++) printf("%s%c", *at == '|' ? "\\" : "", *at);
        printf("` | %s |\n", option_table[id].help);
    }
}

static void print_markdown(void) {
    printf(
        "<!-- Written by the build target \"manual\" from app/commands.c, option_table.c and help.c: edit those. -->\n"
        "# The `mote` command\n\n%s\nClips, loops and sheets have [a page of their own](baking.md).\n\n"
        "| subcommand | use it to |\n|---|---|\n",
        introduction);
    for (const command *each = commands; each < commands + command_count; each++) {
        printf("| [`%s`](#%s) | %s |\n", each->name, each->name, each->summary);
    }
    for (const command *each = commands; each < commands + command_count; each++) {
        printf("\n## %s\n\n`mote %s%s%s`\n\n%s\n\n    %s\n", each->name, each->name, *each->usage ? " " : "",
               each->usage, each->details, each->example);
        print_markdown_options(own_options(each));
        if (own_options(each) != each->accepted) puts("\nIt takes the [playback options](#playback-options) too.");
    }
    printf("\n## %s\n", shared_title);
    print_markdown_options(PLAY_OPTIONS);
    for (int i = 0; i < help_topic_count; i++) printf("\n## %s\n\n%s\n", help_topics[i].title, help_topics[i].text);
}

int main(int count, char **words) {
    if (count != 2) return EXIT_WRONG_CALL;
    strcmp(words[1], "roff") == 0 ? print_roff() : print_markdown();
    return fflush(stdout) == 0 ? EXIT_DONE : EXIT_FAILED;
}
