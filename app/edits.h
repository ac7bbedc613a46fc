/* The changes that the command makes to a document. They print nothing. */
#ifndef MOTE_APP_EDITS_H
#define MOTE_APP_EDITS_H

#include "mote/document.h"

/* --set PATH=VALUE */
mote_status apply_edit(mote_document *document, const char *edit, mote_error *error);

/* --endless. Sets `*changed` if there was a duration to remove. */
mote_status make_endless(mote_document *document, bool *changed, mote_error *error);

/* Takes away all of an emitter's births. */
mote_status silence_emitter(mote_document *document, int emitter, mote_error *error);

#endif
