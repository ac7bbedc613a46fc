/* The web's player is built with MOTE_LEAN, to keep its download small. That leaves out what its JavaScript has no way
 * to ask for. The code is still compiled, behind constants that are false. */
#ifndef MOTE_BASE_LEAN_H
#define MOTE_BASE_LEAN_H

#include <stdbool.h>

/* A schema_text is a string that only the schema reads. The player has no schema, and a string that initializes a bool
 * takes no room. */
#if defined(MOTE_LEAN)
enum { HAS_HOST_MODULES = false, HAS_PASSES = false, HAS_DESCRIPTIONS = false, HAS_PREVIEWS = false };
typedef bool schema_text;
#else
enum { HAS_HOST_MODULES = true, HAS_PASSES = true, HAS_DESCRIPTIONS = true, HAS_PREVIEWS = true };
typedef const char *schema_text;
#endif

#endif
