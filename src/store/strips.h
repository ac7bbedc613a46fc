/* The records of trails and ribbons. */
#ifndef MOTE_STORE_STRIPS_H
#define MOTE_STORE_STRIPS_H

#include "store/records.h"

/* Writes the trails of a job's span, and returns how many records they make. With a NULL `to`, it only counts. */
int mote_write_trail_job(worker *w, const span_job *job, char *to);

/* Makes room in the writer for ribbons of so many points. */
bool mote_reserve_ribbons(record_writer *writer, size_t count, size_t stride);

/* The writer's `points` hold a record for each of a cohort's particles, oldest first. This writes them strip by strip,
 * newest first, with their links and their places along the texture. */
void mote_join_ribbons(record_writer *writer, const cohort *c, const record_request *request);

#endif
