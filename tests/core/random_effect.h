/* Random effects, made from the schema, so that a new module or field is tried without a line being added here. */
#ifndef MOTE_TESTS_CORE_RANDOM_EFFECT_H
#define MOTE_TESTS_CORE_RANDOM_EFFECT_H

#include "mote/mote.h"

/* The caller destroys it. */
mote_document *read_schema(void);

/* The text lasts until the next call. Most such effects are legal. A wild one also has numbers near a float's limits.
 */
const char *random_effect(const mote_document *schema, uint32_t seed, bool is_wild);

#endif
