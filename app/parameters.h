/* --param NAME=VALUE[@T]. */
#ifndef MOTE_APP_PARAMETERS_H
#define MOTE_APP_PARAMETERS_H

#include "mote/preview.h"

typedef struct {
    size_t name_length; /* the name is the start of the text */
    int components;     /* 1 or 3 */
    float value[3];
    double time; /* negative for one that applies before any birth */
} typed_parameter;

/* Whether the text has that form. It prints nothing. */
bool parse_parameter(const char *text, typed_parameter *typed);

/* Matches well-formed text to one of the effect's parameters, whose name the cue then borrows. */
bool resolve_parameter(const char *text, const mote_effect *effect, mote_cue *cue);

/* Inserts a cue after those of the same time, so that the last one given wins. The list must have room. */
void insert_cue(mote_cue *cues, int *count, mote_cue cue);

#endif
