/* --solo. The other emitters still play, and their `light` draws still shine, so that a layer looks as it does in the
 * whole effect. */
#ifndef MOTE_APP_SOLO_H
#define MOTE_APP_SOLO_H

#include "source.h"

/* Whether --solo names the emitter, or was not given. */
bool is_soloist(const options *given, const char *emitter);

/* Takes the other emitters' draws out of the document, and compiles it again. `whole` is what it gave before. */
bool apply_solo(source *text, const mote_effect *whole);

#endif
