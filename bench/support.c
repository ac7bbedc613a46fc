#include "bench.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

void bench_fail(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fputs("mote_bench: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    exit(1);
}

void *bench_allocate(size_t count, size_t size) {
    void *memory = calloc(count, size);
    if (!memory) bench_fail("out of memory");
    return memory;
}

mote_effect *bench_workload(const char *name, const char *const *edits) {
    char path[4096], text[16384];
    snprintf(path, sizeof path, "%s/%s.mote.json", WORKLOAD_FOLDER, name);
    FILE *file = fopen(path, "rb");
    if (!file) bench_fail("cannot open %s", path);
    size_t size = fread(text, 1, sizeof text, file);
    fclose(file);

    mote_error error;
    mote_document *document = mote_document_parse(text, size, &(mote_document_options){.name = path}, &error);
    if (!document) bench_fail("%s", error.message);
    for (; edits && *edits; edits += 2) {
        if (mote_document_set(document, edits[0], edits[1], &error) != MOTE_OK) bench_fail("%s", error.message);
    }
    mote_effect *effect = mote_effect_compile(document, NULL, &error);
    if (!effect) bench_fail("%s", error.message);
    mote_document_destroy(document);
    return effect;
}
