#include "language/problems.h"

#include "document/document.h"

void mote_problem(problem_list *list, mote_status status, uint32_t offset, const char *format, ...) {
    int *tally = status == MOTE_OK ? &list->warnings : &list->errors;
    list->raised += status != MOTE_OK;
    list->out_of_memory = list->out_of_memory || status == MOTE_ERROR_MEMORY;
    if (*tally >= MAX_PROBLEMS || list->is_trial) return;

    problem made = {.offset = offset};
    va_list arguments;
    va_start(arguments, format);
    mote_error_format(&made.error, status, (mote_place){0}, format, arguments);
    va_end(arguments);

    size_t at = list->found.count;
    while (at > 0 && list->found.items[at - 1].offset > offset) at--;
    for (size_t i = at; i > 0 && list->found.items[i - 1].offset == offset; i--) {
        if (strcmp(list->found.items[i - 1].error.message, made.error.message) == 0) return;
    }
    if (!array_push(&list->options->allocator, &list->found, made)) {
        list->out_of_memory = true;
        return;
    }
    memmove(list->found.items + at + 1, list->found.items + at, (list->found.count - 1 - at) * sizeof made);
    list->found.items[at] = made;
    ++*tally;
}

static void tell(const problem_list *list, const mote_error *told, mote_error *first, bool *failed) {
    if (list->options->report) list->options->report(list->options->user, told);
    if (told->status == MOTE_OK || *failed) return;
    if (first) *first = *told;
    *failed = true;
}

bool mote_problems_finish(problem_list *list, mote_error *error) {
    mote_place file = {mote_document_name(list->document), 0, 0};
    mote_error told;
    bool failed = false;
    /* What was found after memory ran out may only follow from that. */
    for (size_t i = 0; i < list->found.count && !list->out_of_memory; i++) {
        const problem *found = &list->found.items[i];
        mote_place place = file;
        mote_document_locate(list->document, found->offset, &place.line, &place.column);
        mote_fail_at(&told, found->error.status, place, "%s", found->error.message);
        tell(list, &told, error, &failed);
    }
    if (list->out_of_memory) {
        mote_fail_at(&told, MOTE_ERROR_MEMORY, file, "out of memory");
        tell(list, &told, error, &failed);
    } else if (list->errors >= MAX_PROBLEMS) {
        mote_fail_at(&told, MOTE_ERROR_INPUT, file, "stopped after %d errors", MAX_PROBLEMS);
        tell(list, &told, error, &failed);
    }
    mote_free(&list->options->allocator, list->found.items);
    return !failed;
}
