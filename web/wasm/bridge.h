/* How the glue answers JavaScript. It describes a result piece by piece, and src/values.ts assembles the pieces, so
 * that no struct's layout is written down outside C. A call that reports an error throws there when it returns. */
#ifndef MOTE_WEB_BRIDGE_H
#define MOTE_WEB_BRIDGE_H

#include "mote/mote.h"

#ifdef __wasm__
#define EXPORT(name) __attribute__((export_name(#name))) mote_web_##name
#define IMPORT(name) __attribute__((import_module("host"), import_name(#name))) name
#else /* for tools that read this code as the host's */
#define EXPORT(name) mote_web_##name
#define IMPORT(name) name
#endif

/* A `key` or `word` is a string literal. A key is NULL in a list and for the whole result. */
void IMPORT(put_null)(const char *key);
void IMPORT(put_boolean)(const char *key, bool value);
void IMPORT(put_number)(const char *key, double value);
void IMPORT(put_id)(const char *key, uint64_t value);
void IMPORT(put_word)(const char *key, const char *word);
void IMPORT(put_text)(const char *key, const char *text, size_t size);
void IMPORT(put_bytes)(const char *key, const void *bytes, size_t size);
void IMPORT(begin_object)(const char *key);
void IMPORT(begin_list)(const char *key);
void IMPORT(end)(void);

void put_string(const char *key, const char *text);
void put_floats(const char *key, const float *values, int count);
void put_place(const char *key, const double place[3]);

/* A mote_file_reader and a mote_image_decoder, which ask src/assets.ts. */
bool read_from_host(void *user, const char *path, void *bytes, size_t *size, mote_error *error);
bool decode_in_host(void *user, const void *bytes, size_t size, mote_image *image, mote_error *error);

/* A mote_report. */
void report_problem(void *user, const mote_error *problem);
void report_failure(const char *reason);

/* Room for `count` items, to give to free. It reports a failure. */
void *take_memory(size_t count, size_t size);

#endif
