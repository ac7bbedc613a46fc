/* What other engines call things, so that an error can name what Mote has in their place. */
#ifndef MOTE_LANGUAGE_FOREIGN_WORDS_H
#define MOTE_LANGUAGE_FOREIGN_WORDS_H

/* Advice for a key or a module's type that is not known; or NULL, if it is no such word. */
const char *mote_advice_for_foreign_word(const char *word);

#endif
