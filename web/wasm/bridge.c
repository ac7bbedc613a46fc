#include "bridge.h"

#include <stdlib.h>
#include <string.h>

void IMPORT(report)(bool failed, const char *message, const char *reason, int line, int column);

void put_string(const char *key, const char *text) {
    put_text(key, text, strlen(text));
}

void put_floats(const char *key, const float *values, int count) {
    begin_list(key);
    for (int i = 0; i < count; i++) put_number(NULL, values[i]);
    end();
}

void put_place(const char *key, const double place[3]) {
    begin_list(key);
    for (int i = 0; i < 3; i++) put_number(NULL, place[i]);
    end();
}

void report_problem(void *user, const mote_error *problem) {
    (void)user;
    if (problem->status == MOTE_ERROR_ENDED) return;
    report(problem->status != MOTE_OK, problem->message, problem->message + problem->cause, problem->line,
           problem->column);
}

void report_failure(const char *reason) {
    report(true, reason, reason, 0, 0);
}

void *take_memory(size_t count, size_t size) {
    void *memory = count <= SIZE_MAX / size ? malloc(count * size) : NULL;
    if (!memory) report_failure("out of memory");
    return memory;
}

void *EXPORT(borrow)(size_t size) {
    return malloc(size);
}

void EXPORT(give_back)(void *memory) {
    free(memory);
}
