/* The records of trails and ribbons. */
#ifndef MOTE_STORE_STRIPS_H
#define MOTE_STORE_STRIPS_H

#include "store/records.h"

/* Writes the trails of a job's span, and returns how many records they make. With a NULL `to`, it only counts. */
int mote_write_trail_job(worker *w, const span_job *job, char *to);

/* Makes room in the writer for ribbons of so many points. */
bool mote_reserve_ribbons(record_writer *writer, size_t count, size_t stride);

/* A cohort's ribbons are written in these steps. The first fills the writer's `notes`, and returns the order of the
 * points: strip by strip, and newest first. */
const sort_entry *mote_order_ribbons(record_writer *writer, const cohort *c);

/* Each span's job then writes its records to the writer's `points`, oldest first, between these two calls. */
void mote_give_along(const record_writer *writer, worker *w, const span_job *job);
void mote_take_sides(record_writer *writer, const worker *w, const span_job *job);

/* This copies them to the request's place, in order, with their links and their places along the texture. */
void mote_join_ribbons(const record_writer *writer, const sort_entry *order, const record_request *request);

#endif
