/* The mote command: finds the subcommand, reads its options, and runs it. */
#include "help.h"
#include "interrupt.h"
#include "messages.h"
#include "option_table.h"

#include "base/words.h"

#include <errno.h>

static bool asks_for_help(const char *word) {
    return !strcmp(word, "--help") || !strcmp(word, "-h");
}

static const command *find_command(const char *name) {
    mote_spelling spelling = {.typed = name, .length = strlen(name)};
    for (int i = 0; i < command_count; i++) {
        if (!strcmp(commands[i].name, name)) return &commands[i];
        mote_spelling_offer(&spelling, commands[i].name);
    }
    complain("there is no subcommand \"%s\"; %s", name, mote_spelling_advice(&spelling));
    return NULL;
}

static exit_status run_command(const command *chosen, int count, char **words) {
    options given;
    exit_status status = options_read(&given, chosen, count, words);
    if (status == EXIT_DONE && !chosen->run) {
        complain("this build has no \"%s\"; install the packages that it needs and build again", chosen->name);
        status = EXIT_FAILED;
    } else if (status == EXIT_DONE) {
        status = chosen->run(&given);
    }
    if (status == EXIT_WRONG_CALL) fprintf(stderr, "Try \"mote %s --help\".\n", chosen->name);
    options_free(&given);
    return status;
}

static exit_status dispatch(int count, char **words) {
    if (count < 1) {
        print_overview(stderr);
        return EXIT_WRONG_CALL;
    }
    if (!strcmp(words[0], "--version")) {
        printf("mote %s\n", mote_version());
        return EXIT_DONE;
    }
    bool help = asks_for_help(words[0]) || !strcmp(words[0], "help");
    if (help && count == 1) {
        print_overview(stdout);
        return EXIT_DONE;
    }
    const command *chosen = find_command(words[help]);
    if (!chosen) return EXIT_WRONG_CALL;
    for (int i = 1; i < count && strcmp(words[i], "--") != 0; i++) help |= asks_for_help(words[i]);
    if (!help) return run_command(chosen, count - 1, words + 1);
    print_help(stdout, chosen);
    return EXIT_DONE;
}

/* A reader that has seen enough, as `head` has, needs no message. */
static bool finish_standard_output(void) {
    if (fflush(stdout) == 0 && !ferror(stdout)) return true;
    return errno != EPIPE && complain("cannot write to standard output: %s", strerror(errno));
}

int main(int count, char **words) {
    if (!watch_for_interrupts()) return EXIT_FAILED;
    exit_status status = dispatch(count - 1, words + 1);
    return finish_standard_output() ? (int)status : EXIT_FAILED;
}
