/* Linking the outputs of a drawing into the programs that its records are made by. */
#ifndef MOTE_COMPILE_RECORDS_H
#define MOTE_COMPILE_RECORDS_H

#include "language/stage.h"

/* Uses up the stage's roots, of which the first `geometry` come before RECORD_COLOR. */
void mote_link_records(stage *s, drawing *made, size_t geometry);

#endif
