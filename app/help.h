/* --help, and the general text that the manual shares with it. */
#ifndef MOTE_APP_HELP_H
#define MOTE_APP_HELP_H

#include "option_table.h"

#include <stdio.h>

typedef struct {
    const char *title, *text;
} help_topic;

extern const help_topic help_topics[];
extern const int help_topic_count;

/* An option as it is typed, such as "-o, --output PATH". */
typedef struct {
    char text[64];
} option_label;

option_label label_option(const option_row *row);

void print_overview(FILE *stream);
void print_help(FILE *stream, const command *chosen);

#endif
