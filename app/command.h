/* The subcommands. Each has a row in commands.c, which holds its help, and a file that runs it. */
#ifndef MOTE_APP_COMMAND_H
#define MOTE_APP_COMMAND_H

#include "options.h"

typedef enum { EXIT_DONE, EXIT_FAILED, EXIT_WRONG_CALL } exit_status;

typedef exit_status command_function(const options *given);

command_function run_list, run_new, run_check, run_render, run_dump, run_view, run_import, run_schema, run_shaders,
    run_bench;

typedef struct command {
    const char *name, *usage, *summary, *details, *example;
    int least_operands, most_operands;
    option_set accepted, required;
    command_function *run; /* NULL if this build leaves it out */
} command;

extern const command commands[];
extern const int command_count;

#endif
