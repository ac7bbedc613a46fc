#include "messages.h"

#include <stdlib.h>

static bool status_shown; /* guarded by standard error's lock */

void show_status(const char *line) {
    flockfile(stderr);
    if (status_shown || *line) fprintf(stderr, "\r%s\033[K", line);
    status_shown = *line != '\0';
    funlockfile(stderr);
}

void print_problem(void *user, const mote_error *problem) {
    (void)user;
    if (problem->status == MOTE_ERROR_ENDED) return;
    const char *severity = problem->status == MOTE_OK ? "mote: warning: " : "mote: error: ";
    flockfile(stderr);
    show_status("");
    fprintf(stderr, "%s%s\n", problem->cause ? "" : severity, problem->message);
    funlockfile(stderr);
}

void print_warning(void *user, const mote_error *problem) {
    if (problem->status == MOTE_OK) print_problem(user, problem);
}

bool complain_of(const mote_error *error) {
    print_problem(NULL, error);
    return false;
}

static void print_message(mote_status status, const char *format, va_list arguments) {
    mote_error problem;
    mote_error_format(&problem, status, (mote_place){0}, format, arguments);
    print_problem(NULL, &problem);
}

bool complain(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print_message(MOTE_ERROR_INPUT, format, arguments);
    va_end(arguments);
    return false;
}

void warn(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print_message(MOTE_OK, format, arguments);
    va_end(arguments);
}

void *allocate(size_t count, size_t size) {
    void *memory = calloc(count ? count : 1, size);
    if (!memory) complain("out of memory: %.1f MiB more were needed", (double)count * (double)size / (1 << 20));
    return memory;
}

static char *format_list(const char *format, va_list arguments) {
    va_list again;
    va_copy(again, arguments);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    char *text = allocate(size, 1);
    if (text) vsnprintf(text, size, format, again);
    va_end(again);
    return text;
}

char *format_text(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = format_list(format, arguments);
    va_end(arguments);
    return text;
}

char *format_json_string(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = format_list(format, arguments);
    va_end(arguments);
    char *quoted = text ? allocate(strlen(text) + 1, sizeof "\\u0000") : NULL, *end = quoted;
    if (quoted) {
        *end++ = '"';
        for (const unsigned char *at = (const unsigned char *)text; *at; at++) {
            end += snprintf(end, sizeof "\\u0000", *at < ' ' || *at == '"' || *at == '\\' ? "\\u%04x" : "%c", *at);
        }
        *end = '"';
    }
    free(text);
    return quoted;
}
