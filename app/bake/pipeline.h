/* Encoding beside rendering, through a ring of a few pictures, so that memory does not grow with the clip. */
#ifndef MOTE_APP_BAKE_PIPELINE_H
#define MOTE_APP_BAKE_PIPELINE_H

#include "bake/encoder.h"
#include "bake/film.h"

/* Draws the frames that the clip asks for on this thread, and adds them to the encoder on others. */
bool encode_film(film *frames, encoder *encoding);

#endif
