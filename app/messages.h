/* Messages, on standard error. Throughout the command, a function that fails has already said why. */
#ifndef MOTE_APP_MESSAGES_H
#define MOTE_APP_MESSAGES_H

#include "base/error.h"

/* Prints "mote: error: ..." and returns false. */
PRINTF_LIKE(1) bool complain(const char *format, ...);

/* Prints "mote: warning: ...". */
PRINTF_LIKE(1) void warn(const char *format, ...);

/* A mote_report that prints a library's error or warning. `user` is ignored. */
void print_problem(void *user, const mote_error *problem);

/* The same for warnings alone, where the caller prints the errors. */
void print_warning(void *user, const mote_error *problem);

/* Prints a library's error, and returns false. */
bool complain_of(const mote_error *error);

/* Shows a line on the terminal until the next message replaces it; "" removes it. */
void show_status(const char *line);

/* Zeroed memory, for free. It complains when it returns NULL. */
void *allocate(size_t count, size_t size);

/* As snprintf, into new memory for free. It complains when it returns NULL. */
PRINTF_LIKE(1) char *format_text(const char *format, ...);

/* The same, but quoted and escaped as a JSON string. */
PRINTF_LIKE(1) char *format_json_string(const char *format, ...);

#endif
