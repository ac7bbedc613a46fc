/* The records of trails and ribbons. */
#ifndef MOTE_STORE_STRIPS_H
#define MOTE_STORE_STRIPS_H

#include "store/records.h"

/* Writes the trails of a job's span, and returns how many records they make. With a NULL `to`, it only counts. */
int mote_write_trail_job(const record_writer *writer, worker *w, const span_job *job, char *to);

/* Builds a cohort's ribbons among the writer's, and returns how many records they make. */
int mote_build_ribbons(record_writer *writer, const cohort *c, record_request *request);

#endif
