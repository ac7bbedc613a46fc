/* The table of foreign formats. To add one, give it a folder, and a row in formats.c. */
#ifndef MOTE_IMPORT_FORMATS_H
#define MOTE_IMPORT_FORMATS_H

#include "import/importer.h"

/* A file as text, only to tell its format by. It is terminated, and may also hold zeros. */
typedef struct {
    const char *start, *end;
    const uint8_t *bytes; /* as it was saved */
    size_t size;
} mote_sample;

typedef struct {
    /* Offers each effect in importer->file. NULL if a file is one effect. */
    bool (*find)(mote_importer *importer);
    /* Builds one of those, and calls mote_effect_finish. */
    bool (*convert)(mote_importer *importer, const void *start);
    /* Whether they need the file's text. If not, they get only its bytes, as a library that knows encodings should. */
    bool needs_text;
} mote_format_reader;

typedef struct {
    const char *name; /* NULL for Mote's own */
    bool (*recognizes)(mote_sample file);
    const mote_format_reader *reader; /* NULL if it is not read, or not by this build */
    const char *advice;               /* how to get a file that is read, if there is a way */
} mote_foreign_format;

/* NULL unless the bytes look foreign, or if memory runs out, which sets `failed`. */
const mote_foreign_format *mote_recognize(const void *bytes, size_t size, const mote_allocator *allocator,
                                          bool *failed);

/* The names of the formats that this build reads, between commas. */
const char *mote_readable_formats(mote_importer *importer);

#endif
