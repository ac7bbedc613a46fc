/* Writing an effect file of one emitter, as a person would lay it out. */
#ifndef MOTE_IMPORT_WRITER_H
#define MOTE_IMPORT_WRITER_H

#include "import/texture.h"

/* A short piece of an effect's text, by value. */
typedef struct {
    char text[400];
} mote_phrase;

PRINTF_LIKE(1) mote_phrase mote_phrase_of(const char *format, ...);

/* To six digits, which hides the noise of a float that was stored as a double. Whole numbers keep nine. */
mote_phrase mote_number_phrase(double value);

/* One number if `count` is 1, else a list. */
mote_phrase mote_numbers_phrase(const double *values, int count);

/* A number or a vector, picked evenly from around its base. The spread is the whole width. */
typedef struct {
    int count;
    double base[3], spread[3];
} mote_range;

static inline mote_range number_range(double base, double spread) {
    return (mote_range){1, {base}, {spread < 0 ? -spread : spread}};
}

mote_range mote_range_scaled(mote_range range, double factor);
bool mote_range_varies(mote_range range);

/* Whether every component is always `value`. */
bool mote_range_is(mote_range range, double value);

mote_phrase mote_range_phrase(mote_range range);

/* The same, for a field whose constants must lie within limits. */
mote_phrase mote_bounded_phrase(mote_range range, double least, double most);

/* A failure is remembered until mote_writer_finish, so that writing needs no checks. */
typedef struct {
    mote_importer *importer;
    const char *name;
    mote_foreign_texture texture;
    mote_bytes text;
    const char *section, *section_end; /* the first is NULL once it is written */
    bool failed;
} mote_writer;

/* Fetches the texture, and writes up to the emitter's first key. If it succeeds, mote_writer_finish must follow. */
bool mote_writer_begin(mote_writer *writer, mote_importer *importer, const char *name, const char *origin,
                       const mote_texture_request *texture);

PRINTF_LIKE(2) void mote_writer_print(mote_writer *writer, const char *format, ...);

/* Writes one key of the emitter. */
PRINTF_LIKE(2) void mote_writer_key(mote_writer *writer, const char *format, ...);

/* Starts a list or object of the emitter, such as "init: [". It is left out unless an item follows. */
void mote_writer_section(mote_writer *writer, const char *opening);

/* Writes one line of the section. */
PRINTF_LIKE(2) void mote_writer_item(mote_writer *writer, const char *format, ...);

/* Writes a module that has only a value, unless that is always `usual`. */
void mote_writer_module(mote_writer *writer, const char *type, mote_range value, double usual);

/* Writes `draw` with the texture between these fields and `preview` with those, and adds the effect to the result.
 * Any of the three may be empty. */
bool mote_writer_finish(mote_writer *writer, const char *before_texture, const char *after_texture,
                        const char *preview);

#endif
