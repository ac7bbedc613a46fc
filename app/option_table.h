/* How each option is typed, read and explained. */
#ifndef MOTE_APP_OPTION_TABLE_H
#define MOTE_APP_OPTION_TABLE_H

#include "command.h"

#define MAX_SECONDS 10000000

typedef struct option_row option_row;

/* Stores the value that `text` spells in `member`, or returns false. */
typedef bool value_reader(const option_row *row, const char *text, void *member);

struct option_row {
    const char *name, *short_name;
    const char *value; /* its name in the help; NULL for a flag */
    const char *help;
    value_reader *read;
    size_t member;      /* an offset into `options` */
    double least, most; /* for numbers */
    const char *wanted; /* what a right value is, for the message about a wrong one */
};

extern const option_row option_table[OPTION_COUNT];

/* Reads a subcommand's words, and MOTE_SIMD. Free the options even if this fails. */
exit_status options_read(options *given, const command *chosen, int count, char **words);
void options_free(options *given);

#endif
