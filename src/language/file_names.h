/* What a name means in a file's formulas: a variable, or else a parameter, or else a built-in name. */
#ifndef MOTE_LANGUAGE_FILE_NAMES_H
#define MOTE_LANGUAGE_FILE_NAMES_H

#include "language/identifier.h"

/* Whether a key can name a parameter or a variable, and is not among `names` yet. It is then added. */
bool mote_declare(compilation *c, const mote_node *member, name_table *names, int number);

term mote_file_read(const site *at, identifier name);
void mote_file_assign(const site *at, identifier name, term value);

/* Whether it is known to hold red, green and blue. */
bool mote_names_color(const site *at, identifier name);

#endif
